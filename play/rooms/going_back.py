"""The tables that a guest can go back to."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from play.guests import identity
from play.models import Room
from play.tables import rows

MOST = 5  # of those under way, and of those that are kept


def rooms_waiting_for(guest: int) -> QuerySet[Room]:
    """Those that have waited longest come first."""
    return Room.objects.filter(sitting__guest=guest, waits_for=guest).order_by("changed_at")


def tables_to_go_back_to(request: HttpRequest) -> list[dict[str, Any]]:
    """All that wait for the guest, and then their latest few others."""
    if not (guest := identity.user_of(request)):
        return []
    latest = Room.objects.filter(sitting__guest=guest.pk).order_by("-changed_at")
    under_way = latest.filter(game__finished_at=None).exclude(table__has_key="kept")
    rooms = (*rooms_waiting_for(guest.pk), *under_way[:MOST], *latest.filter(table__has_key="kept")[:MOST])
    return [listed(room, guest.pk) for room in dict.fromkeys(rooms)]


def listed(room: Room, guest: int) -> dict[str, Any]:
    table = rows.without_its_game(room)
    return {
        "code": table.code,
        "title": table.setup.entry.title,
        "others": [seat.name for seat in table.people if seat.guest != guest],
        "kept": table.kept,
        "waits": room.waits_for == guest,
    }
