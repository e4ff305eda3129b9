"""Finding a room or a finished game, for someone who may be guessing or have no business there."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from play.common import limits
from play.guests import identity
from play.models import Game
from play.rooms.problems import PrivateRoom, SecretDeal, no_room
from play.tables import signals, store
from play.tables.codes import read_code
from play.tables.permissions import Permissions
from play.tables.rows import NoSuchRoom
from play.tables.stored_games import players_of
from play.tables.table import Table, find
from play.words import _


async def find_room(code: str, guest: int | None, network: str) -> Table:
    """Past the limit a right code is refused too, or a guesser would know it. Those with a seat never are."""
    try:
        table = await store.read(code)
    except NoSuchRoom:
        await limits.WRONG_CODES.spend(network)
        raise
    if table.seat_of(guest) is None:
        await limits.WRONG_CODES.check(network)
        if not Permissions(table, guest).watch:
            raise SecretDeal
        if table.policy.private and not await is_let_in(table, guest):
            raise PrivateRoom
    return table


async def is_let_in(table: Table, guest: int | None) -> bool:
    answers = await signals.private_room_wanted.asend(None, table=table, guest=guest) if guest else []
    return any(answer for _receiver, answer in answers)


async def room_and_guest(request: HttpRequest, code: str) -> tuple[Table, int | None]:
    guest = await identity.current_id(request)
    return await find_room(read_code(code) or "", guest, limits.network_of(request)), guest


def finished_game(game_id: str) -> Game:
    return get_object_or_404(Game, id=game_id, finished_at__isnull=False)


async def open_game(game_id: str) -> Game:
    """A finished game whose cards anyone may know."""
    if (game := await sync_to_async(finished_game)(game_id)).is_secret:
        raise SecretDeal
    return game


async def seat_to_show(secret: Game, guest: int | None) -> int:
    """The one seat from which a guest may see a secret game: their own, or one that a feature allows."""
    if (own := find(players_of(secret.players), guest)) is not None:
        return own
    answers = await signals.secret_game_wanted.asend(None, game=secret, guest=guest) if guest else []
    for _receiver, seat in answers:
        if seat is not None:
            return int(seat)
    raise SecretDeal


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    if not (typed := request.GET.get("code", "").strip()):
        return TemplateResponse(request, "rooms/join.html", {"title": _("Join a room")})
    code = read_code(typed)
    return redirect("room", code) if code else no_room(request, None)
