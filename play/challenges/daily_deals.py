"""A guest's daily deals: their tries of a day, their streak, and how the day's others did."""

from datetime import date, timedelta
from itertools import count, takewhile
from typing import NamedTuple

from django.db.models import Q, QuerySet

from play.catalog import CATALOG, AnyGame
from play.challenges import entering, making
from play.challenges.models import Challenge, Try
from play.challenges.outcomes import stored_outcome
from play.common.sql import run
from play.models import User

ENOUGH_OTHERS = 5  # fewer would say little, and could give one friend's result away
# A day has thousands of players, so the database counts them. It compares as `Outcome.rank` does.
COUNT_OTHERS = """
    SELECT count(*), count(*) FILTER (WHERE won),
        count(*) FILTER (WHERE (won, merit, -seconds) < (%s, %s, %s)),
        count(*) FILTER (WHERE (won, merit, -seconds) = (%s, %s, %s))
    FROM play_try WHERE challenge_id = %s AND ranked AND won IS NOT NULL AND id != %s
"""

ranked = Try.objects.filter(ranked=True, won__isnull=False)
A_DAY = timedelta(days=1)


class Others(NamedTuple):
    """Numbers of players."""

    finished: int
    won: int
    did_worse: int
    did_as_well: int


class DailyTry(NamedTuple):
    """One of a guest's daily deals, begun or finished. After the first two, its fields name columns."""

    day: date
    slug: str
    game: str
    finished: bool
    won: bool | None
    seconds: int | None
    ranked: bool
    for_streak: bool
    spares_next_day: bool


daily_tries = (
    entering.first_tries.filter(challenge__day__isnull=False)
    .annotate(finished=Q(game__finished_at__isnull=False))
    .values_list("challenge__day", "challenge__slug", *DailyTry._fields[2:])
)


def deals_of(day: date) -> QuerySet[Challenge]:
    """As a subquery it finds a day's tries without reading all of their guests' others."""
    return Challenge.objects.filter(day=day)


def played_by(guest: int | None, day: date | None = None) -> list[DailyTry]:
    """On that day, or ever."""
    if guest is None:
        return []
    tries = daily_tries.filter(guest=guest)
    return list(map(DailyTry._make, tries.filter(challenge__in=deals_of(day)) if day else tries))


def finished_on(day: date, played: list[DailyTry]) -> dict[str, str]:
    """The games' ids, by their slugs."""
    return {each.slug: each.game for each in played if each.day == day and each.finished}


def enter(entry: AnyGame, day: date, guest: User, is_today: bool) -> str:
    """Today's leads on to the next that the guest has still to finish."""
    done = {entry.slug, *finished_on(day, played_by(guest.pk, day))}
    next_game = next((slug for slug in CATALOG if slug not in done), "") if is_today else ""
    return entering.enter(making.daily_deal(entry, day), guest, next_game, for_streak=is_today)


def streak(played: list[DailyTry], today: date) -> int:
    """Days in a row on which they really played any of that day's deals. Today's may still be to come."""
    counting = [each for each in played if each.for_streak and each.won is not None]
    counted = {each.day for each in counting}
    spared = {each.day + A_DAY for each in counting if each.spares_next_day}
    last = max(counted | {today - A_DAY})  # it may be tomorrow, for someone who has flown east
    days = takewhile((counted | spared).__contains__, (last - length * A_DAY for length in count()))
    return len(counted.intersection(days))


def earlier_best_time(slug: str, day: date, played: list[DailyTry]) -> int | None:
    earlier = (each for each in played if each.slug == slug and each.day < day and each.ranked)
    return min((each.seconds for each in earlier if each.seconds), default=None)


def others(own: Try) -> Others | None:
    """None until there are enough."""
    rank = stored_outcome(own).rank
    found = Others(*run(COUNT_OTHERS, *rank, *rank, own.challenge_id, own.pk)[0])
    return found if found.finished >= ENOUGH_OTHERS else None
