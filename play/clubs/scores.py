"""A club's table for each month, from its members' places among themselves on the daily deals."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from play.challenges.daily_deals import deals_of, ranked
from play.challenges.models import Challenge
from play.challenges.outcomes import Outcome
from play.challenges.standings import place_among
from play.clubs.models import Club, Member, MonthScore

POINTS_BY_PLACE, POINTS_FOR_PLAYING = {1: 3, 2: 2}, 1
DAYS_THAT_COUNT = 20  # each member's best in the month, so that a missed day costs little


class Line(NamedTuple):
    guest: int
    place: int  # from 1
    total: int
    days: int


@transaction.atomic
def score_day(club_id: int, day: date) -> None:
    """Afresh, since each result can move the others down. The update holds off any other scoring."""
    Club.objects.filter(pk=club_id).update(used_on=timezone.localdate())
    members = dict(Member.objects.filter(club=club_id).values_list("guest", "pk"))
    tries = ranked.filter(challenge__in=deals_of(day), guest__in=members, for_streak=True)
    by_deal: defaultdict[str, dict[int, Outcome]] = defaultdict(dict)
    for deal, guest, *outcome in tries.values_list("challenge", "guest", *Outcome._fields):
        by_deal[deal][members[guest]] = Outcome(*outcome)
    points = Counter[int]()
    for outcomes in by_deal.values():
        ranks = [each.rank for each in outcomes.values()]
        for member, own in outcomes.items():
            points[member] += POINTS_BY_PLACE.get(place_among(ranks, own), POINTS_FOR_PLAYING)
    month, key, changed = day.replace(day=1), str(day.day), []
    rows = {row.member_id: row for row in MonthScore.objects.filter(member__club=club_id, month=month)}
    for member, earned in points.items():
        row = rows.get(member) or MonthScore(member_id=member, month=month)
        if row.by_day.get(key) != earned:
            row.by_day[key] = earned
            row.total = sum(sorted(row.by_day.values())[-DAYS_THAT_COUNT:])
            changed.append(row)
    MonthScore.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["member", "month"], update_fields=["by_day", "total"]
    )


def score_open_days(club_id: int) -> None:
    """When someone comes or goes. Dates that have ended stay as they were scored."""
    now = timezone.now()
    deals = Challenge.objects.filter(day__gte=now.date() - timedelta(days=1), closes_at__gt=now)
    for day in deals.dates("day", "day"):
        score_day(club_id, day)


def tables(clubs: Collection[int], months: Collection[date]) -> defaultdict[tuple[int, date], list[Line]]:
    """By club and month. Each is best first, and of those who have any points."""
    rows = MonthScore.objects.filter(member__club__in=clubs, month__in=months).order_by("-total", "member")
    found = defaultdict[tuple[int, date], list[Line]](list)
    for club, month, guest, total, by_day in rows.values_list(
        "member__club", "month", "member__guest", "total", "by_day"
    ):
        above = found[club, month]
        place = above[-1].place if above and above[-1].total == total else len(above) + 1
        above.append(Line(guest, place, total, len(by_day)))
    return found
