"""The three kinds of deal that a challenge can have, and ending one early."""

import secrets
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from play.catalog import USUAL_LEVEL, AnyGame
from play.challenges.models import Challenge
from play.engine.game import check, in_force
from play.models import Game, Room, User
from play.tables import store
from play.tables.stored_games import players_of
from play.tables.table import Setup, Table

SECRET_FOR = timedelta(days=7)


def with_new_deal(setup: Setup, level: str, maker: User) -> Challenge:
    check(setup.entry.engine, setup.size, setup.options)
    return Challenge.objects.create(
        slug=setup.game,
        options=in_force(setup.entry.engine, setup.size, setup.options),
        seed=secrets.token_hex(32),
        rivals=[level] * (setup.size - 1),
        maker=maker,
        closes_at=timezone.now() + SECRET_FOR,
    )


def end_everywhere(day: date) -> datetime:
    """The last time zone is twelve hours behind UTC."""
    return datetime.combine(day + timedelta(days=1), time(12), UTC)


def is_over(day: date) -> bool:
    return end_everywhere(day) <= timezone.now()


def daily_deal(entry: AnyGame, day: date) -> Challenge:
    """The database lets only one be stored, so all processes get the same."""
    fresh = {
        "options": dict(entry.against_bots),
        "seed": secrets.token_hex(32),
        "rivals": [USUAL_LEVEL] * (entry.usual_seats - 1),
        "closes_at": end_everywhere(day),
    }
    return Challenge.objects.get_or_create(slug=entry.slug, day=day, defaults=fresh)[0]


def known_deal(game: Game, seat: int) -> Challenge:
    """It may not be stored yet: see `stored`. Bots stand in for any other people."""
    levels = [each.level or USUAL_LEVEL for each in players_of(game.players)]
    known = Challenge.objects.filter(source=game, seat=seat).first() or Challenge(
        slug=game.slug,
        options=game.options,
        seed=game.seed,
        seat=seat,
        rivals=levels[:seat] + levels[seat + 1 :],
        maker_id=game.results.get(seat=seat).guest_id,
    )
    known.source = game  # which spares reading it again
    return known


def stored(known: Challenge) -> Challenge:
    """With its source as the first try. Of two at once, the database keeps one."""
    if not known._state.adding:
        return known
    with transaction.atomic():
        Challenge.objects.bulk_create([known], ignore_conflicts=True)
        known = Challenge.objects.select_for_update(no_key=True).get(source=known.source_id, seat=known.seat)
        known.tries.get_or_create(game_id=known.source_id, defaults={"guest_id": known.maker_id})
    return known


async def end_now(challenge: Challenge) -> None:
    """The ranking closes before any seed is shown. Each step can be done twice."""
    now = timezone.now()

    def opened(table: Table) -> Table:
        secret = table.policy.is_secret
        return replace(table, policy=replace(table.policy, secret_until=now.timestamp())) if secret else table

    await Challenge.objects.filter(pk=challenge.pk, closes_at__gt=now).aupdate(closes_at=now)
    await Game.objects.filter(tries__challenge=challenge, secret_until__gt=now).aupdate(secret_until=now)
    codes = Room.objects.filter(game__tries__challenge=challenge).values_list("code", flat=True)
    await store.change_each([code async for code in codes], opened)
