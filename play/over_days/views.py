"""Making a room with no clock, and going from one table that waits to the next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from play.catalog import AnyGame
from play.rooms import going_back, starting


@starting.opens_a_table
async def start(request: HttpRequest, entry: AnyGame) -> HttpResponse:
    setup = await starting.setup_for_friends(request, entry)
    return await starting.host(request, replace(setup, timer=None), lambda table: table)


@require_safe
@never_cache
def next_table(request: HttpRequest) -> HttpResponse:
    code = going_back.rooms_waiting_for(request.user.pk or 0).values_list("code", flat=True).first()
    return redirect("room", code) if code else redirect("me")
