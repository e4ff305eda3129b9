"""What a club's page shows a member. Every query is bounded by the members, whatever the club's age."""

from collections import defaultdict
from datetime import date, timedelta, tzinfo
from typing import Any

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from play.catalog import CATALOG
from play.challenges import daily_deals, news
from play.challenges.making import end_everywhere, is_over
from play.challenges.models import Challenge
from play.challenges.standings import standings
from play.clubs import scores
from play.clubs.models import Club, Member
from play.guests import time_zones
from play.models import PlayerResult
from play.moderation.listed_names import names_of

A_DAY = timedelta(days=1)
MOST_GAMES = 10


def members_of(club: Club) -> dict[Member, str]:
    """With their names. The founder is first."""
    members = club.members.annotate(name=F("guest__name"))
    return dict(zip(members, names_of([member.name for member in members]), strict=True))


def context(club: Club, members: dict[Member, str], reader: Member, day: date | None) -> dict[str, Any]:
    """`day` also chooses the month. Until that has ended everywhere, the winner shown is the last one's."""
    today, founder = time_zones.today_for(reader.guest), next(iter(members))
    day = day or today
    names = {member.guest_id: name for member, name in members.items()}
    month, since = day.replace(day=1), founder.joined_at
    earlier, later = month - A_DAY, (month + 31 * A_DAY).replace(day=1)
    won_month = month if is_over(later - A_DAY) else earlier.replace(day=1)
    tables = scores.tables([club.pk], {month, won_month})
    table, won_table = tables[club.pk, month], tables[club.pk, won_month] if is_over(earlier) else []
    return {
        "day": day,
        "is_today": day == today,
        "day_before": since < end_everywhere(day - A_DAY) and day - A_DAY,
        "day_after": day < today and day + A_DAY,
        "month_before": since < end_everywhere(earlier) and earlier,
        "month_after": later <= today and later,
        "table": [(names.get(line.guest), line) for line in table],
        "won_month": won_month,
        "winners": [names.get(line.guest, "") for line in won_table if line.place == 1],
        "days_that_count": scores.DAYS_THAT_COUNT,
        "challenges": news.listed(challenges_of(club)),
        "make_one": reverse("new-challenge", args=[next(iter(CATALOG))]),
        "games": games_of(club, time_zones.of(reader.guest)),
        "others": [(member.pk, name) for member, name in members.items() if member != reader],
        "founder": members[founder],
        "is_founder": reader == founder,
    } | side_by_side(members, reader, day)


def side_by_side(members: dict[Member, str], reader: Member, day: date) -> dict[str, Any]:
    """A row for each member who has played. An open deal's results are for those who have finished it."""
    names = {each.guest_id: name for each, name in members.items() if each.joined_at < end_everywhere(day)}
    deals = {deal.slug: deal for deal in daily_deals.deals_of(day)}
    finished = daily_deals.finished_on(day, daily_deals.played_by(reader.guest_id, day))
    cells: dict[int | None, dict[str, Any]] = {reader.guest_id: {}}
    bot = {}
    for slug, deal in deals.items():
        shown = slug in finished or deal.has_ended
        for line in standings(deal, finished.get(slug, ""), names):
            if not line.is_bot:
                cells.setdefault(line.guest, {})[slug] = line if shown else "played"
            elif shown:
                bot[slug] = line
    rows = [
        (name, member.guest_id, [(slug, cells[member.guest_id].get(slug)) for slug in CATALOG])
        for member, name in sorted(members.items(), key=lambda each: each[0] != reader)
        if member.guest_id in cells
    ]
    return {"rows": rows, "bot": [bot.get(slug) for slug in CATALOG] if bot else None}


def challenges_of(club: Club) -> QuerySet[Challenge]:
    """The last two weeks' of each member, and none from before they joined."""
    return Challenge.objects.filter(
        maker__memberships__club=club,
        maker__memberships__joined_at__lte=F("made_at"),
        made_at__gte=timezone.now() - 2 * news.NEW_FOR,
    )


def games_of(club: Club, zone: tzinfo) -> list[dict[str, Any]]:
    games = club.games.order_by("-pk").values_list("game", "game__slug", "game__finished_at")[:MOST_GAMES]
    if not games:
        return []
    results = PlayerResult.objects.filter(game__in=[game for game, *_ in games], won=True)
    won = results.values_list("game", "level", "name", "guest__name")
    names = names_of([name for *_, name in won], numbered=False)
    winners = defaultdict(list)
    for (game, level, at_the_table, _own), name in zip(won, names, strict=True):
        winners[game].append(at_the_table if level else name)
    return [
        {
            "address": reverse("game", args=[game]),
            "entry": CATALOG[slug],
            "day": timezone.localdate(finished_at, zone),
            "winners": winners[game],
        }
        for game, slug, finished_at in games
    ]
