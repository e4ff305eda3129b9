"""Choosing a game, and the ways to start one."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from play import forms, guests, site
from play.catalog import CATALOG, Entry
from play.engine.game import Unplayable, check
from play.tables import presence, seating, store
from play.tables.table import Refused, Setup, Table
from play.views.problems import problem

Opener = Callable[[HttpRequest, Entry], Awaitable[Table]]


@require_safe
@never_cache
async def games(request: HttpRequest) -> HttpResponse:
    return render(request, "play/games.html")


@require_safe
@never_cache
async def ways(request: HttpRequest, slug: str) -> HttpResponse:
    return await ways_page(request, entry_for(slug))


async def ways_page(request: HttpRequest, entry: Entry, error: str = "") -> HttpResponse:
    guest = await guests.current(request)
    setup, level = against_bots(entry), forms.USUAL_LEVEL
    with suppress(Refused):  # keep what was chosen, if it can be read
        setup, level = forms.read_setup(request.POST, setup), forms.read_level(request.POST, entry)
    context = {
        "entry": entry,
        "name": request.POST.get("name", guest.name if guest else ""),
        "questions": [*forms.bot_questions(setup, level), *forms.setup_questions(setup)],
        "error": error,
    }
    return render(request, "play/ways.html", context, status=400 if error else 200)


def opens_a_table(opener: Opener) -> Callable[..., Coroutine[Any, Any, HttpResponse]]:
    """Rules pages are cached and set no cookie, so these forms are guarded by origin and not by token."""

    @csrf_exempt
    @require_POST
    async def view(request: HttpRequest, slug: str) -> HttpResponse:
        entry = entry_for(slug)
        if site.came_from_elsewhere(request):
            return problem(request, "That form is not ours", "Start a game from this site's own pages.", 403)
        try:
            table = await opener(request, entry)
        except (Refused, Unplayable, guests.BadName) as error:
            return await ways_page(request, entry, str(error))
        return redirect("room", table.code)

    return view


@opens_a_table
async def bots(request: HttpRequest, entry: Entry) -> Table:
    setup, level = forms.read_setup(request.POST, against_bots(entry)), forms.read_level(request.POST, entry)
    check(entry.engine, setup.size, setup.options)
    return await host(request, setup, lambda table: seating.start(seating.fill_with_bots(table, level)))


@opens_a_table
async def room(request: HttpRequest, entry: Entry) -> Table:
    usual = forms.usual_setup(entry, entry.among_people, entry.engine.PLAYERS[-1])
    # The page's one form also holds the choices for a game against bots, which a room has no use for.
    setup = usual if "set-up-later" in request.POST else forms.read_setup(request.POST, usual)
    return await host(request, setup, lambda table: table)


async def host(request: HttpRequest, setup: Setup, prepare: store.Step) -> Table:
    guest = await guests.welcome(request, await guests.name_given(request))
    table = await store.create(prepare(seating.new_table(setup, guest.pk, guest.name)))
    return await presence.arrive(table.code, guest.pk)


def against_bots(entry: Entry) -> Setup:
    return forms.usual_setup(entry, entry.against_bots, entry.usual_seats)


def entry_for(slug: str) -> Entry:
    if slug not in CATALOG:
        raise Http404
    return CATALOG[slug]
