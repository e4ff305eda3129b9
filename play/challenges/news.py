"""Challenges as lines in a list, with who has played each."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from play.challenges.models import Challenge, Try
from play.challenges.standings import finished_tries
from play.moderation.listed_names import names_of

NEW_FOR = timedelta(days=7)
MOST_LISTED = 10

tries_by_others = finished_tries.exclude(guest=F("challenge__maker"))


def latest(challenges: QuerySet[Challenge]) -> QuerySet[Challenge]:
    return challenges.filter(day=None).order_by("-made_at")[:MOST_LISTED]


def listed(challenges: QuerySet[Challenge]) -> list[tuple[Challenge, str, int]]:
    """The latest few, each with its maker's name and the number of others who have played it."""
    if not (found := latest(challenges).annotate(name=F("maker__name"))):
        return []
    counted = tries_by_others.filter(challenge__in=[each.pk for each in found]).values_list("challenge")
    players = dict(counted.annotate(Count("pk")))
    makers = names_of([each.name for each in found], numbered=False)
    return [(each, maker, players.get(each.pk, 0)) for each, maker in zip(found, makers, strict=True)]


def played_lately(maker: int) -> list[dict[str, Any]]:
    """Those of a guest's challenges whose latest player is news."""
    own = latest(Challenge.objects.filter(maker=maker)).values("pk")
    counted = (
        tries_by_others.filter(challenge__in=own).values_list("challenge").annotate(Count("pk"), Max("pk"))
    )
    players = {last: count for _challenge, count, last in counted}
    lately = Try.objects.filter(pk__in=players, game__finished_at__gt=timezone.now() - NEW_FOR)
    found = lately.order_by("-challenge__made_at").values_list("pk", "challenge", "guest__name")
    names = names_of([name for *_, name in found], numbered=False)
    return [
        {"address": reverse("challenge", args=[key]), "players": players[last], "latest": name}
        for (last, key, _name), name in zip(found, names, strict=True)
    ]


def made_or_entered_by(guest: int) -> QuerySet[Challenge]:
    return Challenge.objects.filter(
        Q(maker=guest) | Q(pk__in=Try.objects.filter(guest=guest).values("challenge"))
    )
