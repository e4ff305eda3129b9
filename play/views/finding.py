"""Finding a room by its code, for someone who may be guessing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from play.forms import RoomCodeForm
from play.runtime import limits
from play.tables import store
from play.tables.rows import NoSuchRoom
from play.tables.table import Table
from play.views.problems import no_room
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
    return table


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    form = RoomCodeForm(request.GET)
    if not form.is_valid():
        return TemplateResponse(request, "play/join.html", {"title": _("Join a room")})
    code = form.cleaned_data["code"]
    return redirect("room", code) if code else no_room(request, None)
