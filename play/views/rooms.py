"""A room's page, and the forms on it."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from time import time

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play import forms
from play.people import guests
from play.rendering.table import Viewer, offered_moves, render_table
from play.runtime import address, limits
from play.tables import coaching, deadlines, dealing, moves, presence, seating, store
from play.tables.codes import read_code
from play.tables.seating import hosted_by
from play.tables.table import Refused, Table
from play.views import finding
from play.views.fragments import wants_fragment
from play.views.problems import no_room
from play.words import _

Action = Callable[[Table, int | None, QueryDict], Table]

ACTIONS: dict[str, Action] = {
    "move": lambda table, guest, data: moves.move_by_guest(table, guest, *forms.MoveForm(data).read()),
    "ready": lambda table, guest, data: moves.get_ready(table, guest),
    "back": lambda table, guest, data: moves.come_back(table, guest),
    "start": lambda table, guest, data: dealing.ask_to_start(table, guest),
    "setup": lambda table, guest, data: dealing.set_up(
        table, guest, forms.NextGameForm(data, table.setup).read()
    ),
    "add-bot": lambda table, guest, data: seating.add_bot(
        hosted_by(table, guest), forms.LevelForm(data, table.setup.entry).read()
    ),
    "remove": lambda table, guest, data: seating.remove(
        hosted_by(table, guest), forms.RemoveForm(data).read()
    ),
    "lock": lambda table, guest, data: seating.lock(hosted_by(table, guest), forms.LockForm(data).read()),
    "leave": lambda table, guest, data: seating.leave(table, guest),
}
REFRESH_WHILE_WAITING = 2  # seconds, where there is no JavaScript


@require_safe
@never_cache
async def room(request: HttpRequest, code: str) -> HttpResponse:
    tidy = read_code(code)
    if tidy != code:
        return redirect("room", tidy) if tidy else no_room(request, None)
    guest = await guests.current_id(request)
    table = await finding.find_room(code, guest, limits.network_of(request))
    if guest and table.seat_of(guest) is not None:
        table = await presence.arrive(code, guest)
    return await show(request, table)


@never_cache
async def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    if action not in ACTIONS and action not in ASYNC_ACTIONS:
        raise Http404
    if request.method != "POST":  # such as a reload of the page that answered a refused form
        return redirect("room", code)
    guest, network = await guests.current_id(request), limits.network_of(request)
    await limits.FORMS.spend(guest or network)
    table = await finding.find_room(read_code(code) or "", guest, network)
    try:
        table = await ASYNC_ACTIONS.get(action, partial(perform, action=action))(request, table)
    except Refused as refusal:
        return await show(request, await store.read(table.code), str(refusal))
    if action == "leave":
        return redirect("games")
    return await show(request, table) if wants_fragment(request) else redirect("room", table.code)


async def join(request: HttpRequest, table: Table) -> Table:
    await limits.JOINS.spend(limits.network_of(request))
    form = forms.GuestForm(request.POST, await guests.current_name(request))
    guest = await guests.sign_in(request, *form.read())
    return await store.change(table.code, partial(dealing.admit, guest=guest.pk, name=guest.name))


async def hint(request: HttpRequest, table: Table) -> Table:
    seat = table.own_seat(await guests.current_id(request))
    if not moves.may_ask_for_hint(table):
        raise Refused(_("There are hints only in games against bots."))
    if not offered_moves(table, seat):
        raise Refused(_("It is not your turn."))
    advice = await coaching.hint(moves.game_on(table), seat)
    return await store.change(
        table.code, partial(moves.give_hint, seat=seat, turn=table.turn(seat), hint=advice)
    )


async def perform(request: HttpRequest, table: Table, action: str) -> Table:
    guest = await guests.current_id(request)
    return await store.change(table.code, lambda latest: ACTIONS[action](latest, guest, request.POST))


# Actions that wait for something besides the table: a sign-in, or the coach.
ASYNC_ACTIONS: dict[str, Callable[[HttpRequest, Table], Awaitable[Table]]] = {"join": join, "hint": hint}


async def show(request: HttpRequest, table: Table, notice: str = "") -> HttpResponse:
    guest = await guests.current(request)
    name = request.POST.get("name", guest.name if guest else "")
    token, visit = get_token(request), guests.new_visit()
    viewer = Viewer(guest.pk if guest else None, name, token, address.site_address(request), visit)
    html, status = render_table(table, viewer, notice), 409 if notice else 200
    if wants_fragment(request):
        return HttpResponse(html, status=status)
    context = {
        "title": _("%(game)s · room %(code)s", game=table.setup.entry.title, code=table.code),
        "html": html,
        "code": table.code,
        "socket": reverse("room", "play.routing", [table.code]),
        "over": table.stage == "over",
        "entry": table.setup.entry,
        "refresh": refresh(table, viewer, notice),
    }
    return TemplateResponse(request, "play/room.html", context, status=status)


def refresh(table: Table, viewer: Viewer, notice: str) -> int | None:
    """How soon a page without JavaScript reloads itself. It must not wipe a choice that is being made."""
    seat = table.seat_of(viewer.guest)
    if table.stage != "playing":
        if seat is None:
            return None
        choosing = viewer.guest in (table.host, table.picker) and not (
            table.seats[seat].ready or table.gathering
        )
        return 15 if choosing else REFRESH_WHILE_WAITING
    if seat is None or not offered_moves(table, seat):
        may_be_typing = seat is None and not (table.full or table.locked)
        return 15 if may_be_typing else REFRESH_WHILE_WAITING * (3 if notice else 1)
    due = deadlines.move_due(table, seat)
    return None if due is None else max(1, math.ceil(due - time()) + 1)
