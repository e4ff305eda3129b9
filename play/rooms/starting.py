"""Choosing a game, and the ways to start one."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from asgiref.sync import sync_to_async
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import NoReverseMatch, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from play.catalog import CATALOG, USUAL_LEVEL, AnyGame
from play.common import address, limits
from play.common.forms import Data, read_choice, spelled
from play.common.names import BadName
from play.common.problems import problem
from play.common.receipts import Submission, once
from play.common.refused import Refused
from play.engine.game import Unplayable, check
from play.guests import identity
from play.models import Room, User
from play.rooms import forms, last_setups
from play.rooms.drawing import questions
from play.rooms.drawing.house_rules import house_rule_choices, listed_rules
from play.rooms.going_back import tables_to_go_back_to
from play.tables import dealing, rows, seating, signals, store
from play.tables.policy import FRIENDS, Policy
from play.tables.setups import room_setup, usual_setup
from play.tables.table import Setup, Table
from play.words import NAMELESS, _, untranslated

Opener = Callable[[HttpRequest, AnyGame], Awaitable[Table | HttpResponse]]
View = Callable[..., Coroutine[Any, Any, HttpResponse]]


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/games.html", {"tables": tables_to_go_back_to(request)})


@require_safe
@never_cache
def yours(request: HttpRequest) -> HttpResponse:
    """The top of the home page, which `static/js/home.js` fetches for a browser that has played."""
    context = {"guest": identity.user_of(request), "tables": tables_to_go_back_to(request)}
    return render(request, "rooms/yours.html", context)


@require_safe
@never_cache
async def ways(request: HttpRequest, slug: str) -> HttpResponse:
    return await ways_page(request, entry_for(slug))


async def ways_page(request: HttpRequest, entry: AnyGame, error: str = "") -> HttpResponse:
    sent = request.POST or request.GET  # a preset's button, without JavaScript, sends the form back by GET
    # Nobody is kept waiting, so our own form offers no clock. A request that names none still gets one.
    last = await last_setups.recall(request, entry.slug, among_people=False)
    usual = read_choices(last, replace(against_bots(entry), timer=None), USUAL_LEVEL)
    setup, level = read_choices(sent, *usual)
    rules = listed_rules(setup.game, setup.options, setup.size)
    buttons = {name for way in entry.alone for name in way.options}
    asked = [question for question in questions.setup_questions(setup) if question.name not in buttons]
    context = {
        "title": _("Play %(game)s online, free", game=entry.title),
        "entry": entry,
        "name": sent.get("name", await identity.current_name(request)),
        "option_questions": asked,
        "bot_questions": list(questions.bot_questions(setup, level)),
        "chosen": questions.summary(setup, level, [rule.name for rule in rules]),
        "rule_choices": (house_rule_choices(setup), reverse("play-page", args=[entry.slug])),
        "settings_open": "preset" in sent or bool(error),
        "offered": folded_choices(*usual),
        "error": error,
        "visit": identity.new_visit(),
        "tables": await sync_to_async(tables_to_go_back_to)(request),
    }
    return TemplateResponse(request, "rooms/ways.html", context, status=400 if error else 200)


def folded_choices(setup: Setup, level: str) -> list[str]:
    """What the settings hold before they are touched, as query strings: the bots, then the house rules."""
    shown_anyway, rules = setup.entry.alone, house_rule_choices(setup)
    about_bots = [
        *questions.bot_questions(setup, level),
        *(() if shown_anyway else questions.setup_questions(setup)),
    ]
    folds = about_bots, rules.questions if rules else ()
    return [urlencode({question.name: question.chosen.value for question in fold}) for fold in folds]


def read_choices(data: Data, setup: Setup, level: str) -> tuple[Setup, str]:
    """What was chosen, or if that can't be read, what was given."""
    try:
        return forms.read_setup(data, setup), read_choice(data, "level", spelled(setup.entry.bots), level)
    except Refused:
        return setup, level


def guarded_by_origin(view: View) -> View:
    """For routes that start a game. Rules pages are cached and set no cookie, so they can hold no token."""

    @csrf_exempt
    @require_POST
    async def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        if address.came_from_elsewhere(request):
            advice = _("Start a game from this site's own pages.")
            return problem(request, _("That form is not ours"), advice, 403)
        await limits.ROOMS.spend(limits.network_of(request))
        return await view(request, **arguments)

    return guarded


def opens_a_table(opener: Opener) -> View:
    async def view(request: HttpRequest, slug: str) -> HttpResponse:
        entry = entry_for(slug)
        try:
            answer = await opener(request, entry)
        except BadName as error:
            return ask_for_name(request, entry, str(error))
        except (Refused, Unplayable) as error:
            return await ways_page(request, entry, str(error))
        return redirect("room", answer.code) if isinstance(answer, Table) else answer

    return guarded_by_origin(view)


def ask_for_name(request: HttpRequest, entry: AnyGame, error: str) -> HttpResponse:
    """A form of ours that had no name leads on to a page of its own, so that Back can return to that."""
    way, typed = request.path.split("/")[-2], request.POST.get("name", "")
    fields = fields_to_pass_on(request.POST) + fields_to_pass_on(request.GET)
    if "visit" in request.POST and not typed:
        return redirect(reverse("ask-name", args=[entry.slug, way], query=fields))
    context = name_form(entry, request.get_full_path(), fields) | {"name": typed, "error": error}
    return TemplateResponse(request, "rooms/ask-name.html", context, status=400)


@require_safe
@never_cache
async def name_page(request: HttpRequest, slug: str, way: str) -> HttpResponse:
    try:
        action = reverse(f"start-{way}", args=[slug])
    except NoReverseMatch:
        raise Http404 from None
    context = name_form(entry_for(slug), action, fields_to_pass_on(request.GET))
    context["name"] = await identity.current_name(request)
    return TemplateResponse(request, "rooms/ask-name.html", context)


def name_form(entry: AnyGame, action: str, fields: list[tuple[str, str]]) -> dict[str, Any]:
    return {"entry": entry, "action": action, "fields": fields, "visit": identity.new_visit()}


def fields_to_pass_on(data: QueryDict) -> list[tuple[str, str]]:
    """Not `visit`, since no two browsers may hold the same one, and an address can be shared."""
    own = ("name", "visit", "lang")
    return [(name, value) for name, values in data.lists() for value in values if name not in own]


@opens_a_table
async def bots(request: HttpRequest, entry: AnyGame) -> HttpResponse:
    data = request.POST.dict()
    if "one-tap" in data:  # the rules that the rules pages teach, against the bots that were last chosen
        last = await last_setups.recall(request, entry.slug, among_people=False)
        data |= {name: last[name] for name in ("level", "pace") if name in last}
    setup = forms.read_setup(data, against_bots(entry))
    level, alone = forms.read_level(data, entry), "alone" in request.GET
    if alone:  # the page's one form also holds a number of bots
        setup = replace(setup, size=1)
    elif not request.POST.get("seats"):
        setup = with_the_seats_it_needs(setup)
    return await host(request, setup, partial(dealing.start_with_bots, level=level), name_needed=False)


def with_the_seats_it_needs(setup: Setup) -> Setup:
    engine = setup.entry.engine
    suiting = (size for size in (setup.size, *engine.PLAYERS) if not engine.obstacle(size, setup.options))
    return replace(setup, size=next(suiting, setup.size))


@opens_a_table
async def room(request: HttpRequest, entry: AnyGame) -> HttpResponse:
    return await host(request, await setup_for_friends(request, entry), lambda table: table)


async def setup_for_friends(request: HttpRequest, entry: AnyGame) -> Setup:
    usual = room_setup(entry)
    if "all-seats" not in request.POST:  # a script gets just what it asks for
        return forms.read_setup(request.POST, usual)
    last = await last_setups.recall(request, entry.slug, among_people=True)
    setup = forms.read_setup(last | without_untouched_folds(request.POST), usual)
    # The page's one form also holds a number of bots.
    return replace(setup, size=max(setup.size, usual.size))


def without_untouched_folds(data: QueryDict) -> dict[str, Any]:
    """Their choices suit bots, and not friends. `static/js/rooms/ways.js` does this in a browser that can."""
    folds = [dict(parse_qsl(offered)) for offered in data.getlist("offered")]
    untouched = {name for fold in folds if fold.items() <= data.dict().items() for name in fold}
    return {name: value for name, value in data.items() if name not in untouched}


async def host(
    request: HttpRequest, setup: Setup, prepare: store.Step, name_needed: bool = True
) -> HttpResponse:
    check(setup.entry.engine, setup.size, setup.options)
    is_returning = await identity.current(request) is not None  # a new guest has no game to resume
    guest = await sign_in(request, name_needed=name_needed)
    table = prepare(seating.new_table(setup, guest.pk, table_name(guest)))
    await check_games_over_days(table, guest)
    if "one-tap" not in request.POST:  # which offers no choices
        await last_setups.remember(request, table, also=() if table.stage == "lobby" else ("seats", "level"))
    resume = (
        is_returning and table.stage == "playing" and ("resume" in request.POST or "alone" in request.GET)
    )
    insert = insert_unless_under_way if resume else rows.insert
    return redirect("room", await sync_to_async(once)(submission(request, guest), lambda: insert(table).code))


async def check_games_over_days(table: Table, guest: User | None) -> None:
    """Before they take a seat at that table."""
    if guest and table.over_days:
        others = Room.objects.filter(sitting__guest=guest, over_days=True, game__finished_at=None)
        if await others.exclude(code=table.code).acount() >= limits.GAMES_OVER_DAYS:
            raise Refused(
                _(
                    "You have %(most)d games with no clock. Finish or leave one first.",
                    most=limits.GAMES_OVER_DAYS,
                )
            )


@transaction.atomic
def insert_unless_under_way(new: Table) -> Table:
    """Its host's unfinished game of the same kind, if they have one. So tapping again piles up no games."""
    User.objects.select_for_update(no_key=True).filter(pk=new.host or 0).first()  # a second tap waits here
    rooms = Room.objects.filter(sitting__guest=new.host, game__slug=new.setup.game, game__finished_at=None)
    tables = map(rows.select, rooms.order_by("-changed_at").values_list("code", flat=True)[:5])
    return next((table for table in tables if kind_of(table) == kind_of(new)), None) or rows.insert(new)


def kind_of(table: Table) -> object:
    setup = table.setup
    clocks = setup.entry.move_timer and (setup.timer, setup.bot_pace)
    return table.policy, setup.options, clocks, [(seat.guest, seat.level) for seat in table.seats]


def submission(request: HttpRequest, guest: User) -> Submission:
    """By which a repeat of the form that made a room gets that room."""
    visit = request.POST.get("visit")
    return Submission(
        f"{guest.pk}:{visit}" if visit else "", [request.get_full_path(), list(request.POST.lists())]
    )


@sync_to_async
def sign_in(request: HttpRequest, policy: Policy = FRIENDS, name_needed: bool = True) -> User:
    """The guest who wants a seat at a table with that policy, under their form's name or their own."""
    known = identity.user_of(request)
    known_name = known.name if known else ""
    name = forms.read_guests_name(request.POST, known_name, name_needed and not known_name)
    signals.seat_wanted.send(None, policy=policy, guest=known, name=name)
    return identity.sign_in(request, name, request.POST.get("visit", ""))


def table_name(guest: User) -> str:
    return guest.name or untranslated(NAMELESS)


def against_bots(entry: AnyGame) -> Setup:
    return usual_setup(entry, entry.against_bots, entry.usual_seats)


def entry_for(slug: str) -> AnyGame:
    if slug not in CATALOG:
        raise Http404
    return CATALOG[slug]
