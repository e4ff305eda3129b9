"""Closing idle rooms, and forgetting guests who have nothing left. Finished games stay."""

from datetime import timedelta
from functools import reduce
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from play.common.jobs import batches_with_rests
from play.common.receipts import RECEIPT_LASTS
from play.models import Game, PlayerResult, Receipt, Room, User
from play.tables import attendance, moves, rows

ROOM_LASTS = timedelta(days=1)
ROOM_OVER_DAYS_LASTS = timedelta(days=30)
KEPT_ROOM_LASTS = timedelta(days=90)
GUEST_LASTS = timedelta(days=30)  # after they last took a seat
GUEST_WITH_GAMES_LASTS = timedelta(days=365)  # after they were last seen
MOST_IN_A_SWEEP, ROWS_AT_A_TIME = 20_000, 50  # of each kind


def delete_expired() -> None:
    now = timezone.now()
    idle = (
        Room.objects.filter(changed_at__lt=(now - ROOM_LASTS).timestamp(), presence=None, due_at=None)
        .exclude(over_days=True, changed_at__gte=(now - ROOM_OVER_DAYS_LASTS).timestamp())
        .exclude(table__has_key="kept", changed_at__gte=(now - KEPT_ROOM_LASTS).timestamp())
        .exclude(game__secret_until__gt=now)  # a day can have 25 hours, and a lost try could be made again
    )
    year_ago = now - GUEST_WITH_GAMES_LASTS
    came_this_year = Q(last_seen_on__gte=timezone.localdate(year_ago)) | Q(last_seated__gte=year_ago)
    has_games = Exists(PlayerResult.objects.filter(guest=OuterRef("pk")))
    gone = User.objects.filter(
        is_staff=False, is_superuser=False, sitting=None, presence=None, last_seated__lt=now - GUEST_LASTS
    ).exclude(came_this_year & has_games)
    unfinished = idle.filter(game__isnull=False, game__finished_at=None)
    for (code,) in batches_with_rests(first_keys(unfinished), 1):
        end_if_a_result_is_owed(code)
    delete_gently(idle)
    delete_gently(Game.objects.filter(finished_at=None, rooms=None))
    delete_gently(gone)
    delete_gently(Receipt.objects.filter(at__lt=now - RECEIPT_LASTS))
    delete_gently(Session.objects.filter(expire_date__lt=now))


def end_if_a_result_is_owed(code: str) -> None:
    """To someone who left a game or is out of it, though the others never came back to finish it."""
    table = rows.select(code)
    if table.policy.must_end or any(
        seat.left or (seat.guest and moves.game_on(table).is_out(n)) for n, seat in enumerate(table.players)
    ):
        rows.update(table, replace(reduce(attendance.leave, table.guests, table), version=table.version + 1))


def delete_gently(expired: QuerySet[Any]) -> None:
    for keys in batches_with_rests(first_keys(expired), ROWS_AT_A_TIME):
        with transaction.atomic():
            expired.filter(pk__in=keys).delete()


def first_keys(expired: QuerySet[Any]) -> list[Any]:
    return list(expired.values_list("pk", flat=True)[:MOST_IN_A_SWEEP])
