"""A challenge's page and forms: making one, playing it, ending it, and reporting a name in it."""

from functools import partial
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.catalog import USUAL_LEVEL, AnyGame
from play.challenges import entering, making
from play.challenges.models import Challenge
from play.challenges.standings import finished_tries, points_given_away, standings
from play.common import limits
from play.common.problems import problem
from play.common.receipts import once
from play.common.refused import Refused
from play.engine.game import Unplayable
from play.guests import identity
from play.moderation import listed_names
from play.moderation.views import report_page
from play.rooms import forms, starting
from play.rooms.drawing import questions
from play.rooms.drawing.house_rules import house_rule_choices, listed_rules
from play.rooms.finding import open_game
from play.tables.stored_games import players_of
from play.words import _

CHALLENGES = limits.Rate(
    "challenges", "30 per hour", _("You have made many challenges just now. Try again in an hour.")
)


@csrf_exempt
@never_cache
def new(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method in ("GET", "HEAD"):
        return new_page(request, starting.entry_for(slug))
    return async_to_sync(make)(request, slug=slug)


def new_page(request: HttpRequest, entry: AnyGame, error: str = "") -> HttpResponse:
    guest = identity.user_of(request)
    sent = request.POST or request.GET  # a preset's button, without JavaScript, sends the form back by GET
    setup, level = starting.read_choices(sent, starting.against_bots(entry), USUAL_LEVEL)
    asked = [
        *questions.setup_questions(setup),
        *(() if entry.alone else questions.bot_questions(setup, level)),
    ]
    context = {
        "title": _("Challenge your friends"),
        "entry": entry,
        "name": sent.get("name", guest.name if guest else ""),
        "questions": [each for each in asked if each.name not in ("timer", "pace")],
        "rule_choices": (house_rule_choices(setup), request.path),
        "settings_open": "preset" in sent or bool(error),
        "visit": identity.new_visit(),
        "error": error,
    }
    return TemplateResponse(request, "challenges/new.html", context, status=400 if error else 200)


@starting.guarded_by_origin
async def make(request: HttpRequest, slug: str) -> HttpResponse:
    entry, data = starting.entry_for(slug), request.POST
    try:
        setup, level = forms.read_setup(data, starting.against_bots(entry)), forms.read_level(data, entry)
        setup = setup if data.get("seats") else starting.with_the_seats_it_needs(setup)
        guest = await listed_names.sign_in(request)
        await CHALLENGES.spend(guest.pk)
        made = await sync_to_async(once)(
            starting.submission(request, guest), lambda: making.with_new_deal(setup, level, guest).id
        )
    except (Refused, Unplayable) as error:
        return await sync_to_async(new_page)(request, entry, str(error))
    return redirect("challenge", made)


def find(challenge_id: str) -> Challenge:
    """Not a daily deal, whose entrants are not to be named."""
    return get_object_or_404(Challenge.objects.select_related("maker"), id=challenge_id, day=None)


@require_safe
@never_cache
def page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    return show(request, find(challenge_id))


def show(request: HttpRequest, challenge: Challenge, error: str = "") -> HttpResponse:
    """Results would say something of the cards, so they are for those who have finished."""
    guest, entry = identity.user_of(request), challenge.entry
    tries = entering.first_tries.filter(challenge=challenge, guest=guest)
    own = tries.values_list("game", "game__finished_at").first() if guest else None
    own_game = own[0] if own and own[1] else ""  # once it is finished
    lines, is_maker = standings(challenge, own_game), guest is not None and challenge.maker_id == guest.pk
    people = [line for line in lines if not line.is_bot]
    others_played = any(line.guest != request.user.pk for line in people)
    shown = own_game or challenge.has_ended
    lost = points_given_away(challenge, people) if shown else {}
    can_invite = not (challenge._state.adding or challenge.has_ended)
    context = {
        "title": _("A challenge at %(game)s", game=entry.title),
        "entry": entry,
        "challenge": challenge,
        "maker": name_of_maker(challenge),
        "is_maker": is_maker,
        "rules": [option.choices[challenge.options[name]] for name, option in entry.options.items()],
        "rivals": len(challenge.rivals),
        "house_rules": listed_rules(entry.slug, challenge.options, len(challenge.levels)),
        "others_played": others_played,
        "invitation": can_invite and ("first" if is_maker and not others_played else "last"),
        "begun": bool(own),
        "finished": bool(own_game),
        "lines": [(line, lost.get(line.game)) for line in lines] if shown else None,
        "judged": bool(lost),
        "bot_is_playing": len(people) == len(lines),
        "players": len(people),
        "names": sorted(line.name for line in people) if is_maker else (),
        "action": address_to_play(challenge),
        "name": request.POST.get("name", guest.name if guest else ""),
        "visit": identity.new_visit(),
        "error": error,
    } | about_the_source(challenge)
    return TemplateResponse(request, "challenges/page.html", context, status=400 if error else 200)


def name_of_maker(challenge: Challenge) -> str:
    return listed_names.names_of([challenge.maker.name if challenge.maker else None])[0]


def address_to_play(challenge: Challenge) -> str:
    if challenge._state.adding:
        return reverse("again", args=[challenge.source_id], query={"seat": challenge.seat})
    return reverse("play-challenge", args=[challenge.id])


def about_the_source(challenge: Challenge) -> dict[str, Any]:
    if not (source := challenge.source):
        return {}
    alone = sum(not player.level for player in players_of(source.players)) == 1
    could_ask = alone and source.secret_until is None
    return {
        "other_rivals": not alone,
        "hinted": source.hinted,
        "could_know": not source.counts,
        "could_ask": could_ask and source.hinted is None,
    }


@starting.guarded_by_origin
async def play(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = await sync_to_async(find)(challenge_id)
    try:
        guest = await listed_names.sign_in(request)
        return redirect(await sync_to_async(entering.enter)(challenge, guest))
    except Refused as error:
        return await sync_to_async(show)(request, challenge, str(error))


@require_POST
async def end(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge, guest = await sync_to_async(find)(challenge_id), await identity.current_id(request)
    if guest is None or challenge.maker_id != guest:
        return problem(request, _("That is not yours to do"), _("Only its maker can end a challenge."), 403)
    if not challenge.source_id:
        await making.end_now(challenge)
    return redirect(challenge)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
async def report(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge, guest = await sync_to_async(find)(challenge_id), await identity.current_id(request)
    finished = await finished_tries.filter(challenge=challenge, guest=guest).aexists()
    if guest is None or not (finished or challenge.maker_id == guest):
        advice = _("Only someone who has played a challenge can report a name in it.")
        return problem(request, _("That is not yours to do"), advice, 403)
    others = await sync_to_async(others_in)(challenge, guest)
    return await report_page(
        request, guest, others, (challenge.get_absolute_url(), _("Back to the challenge"))
    )


def others_in(challenge: Challenge, guest: int) -> dict[str, int]:
    named = {name_of_maker(challenge): challenge.maker_id}
    named |= {line.name: line.guest for line in standings(challenge)}
    return {name: other for name, other in sorted(named.items()) if other and other != guest}


async def known_deal(request: HttpRequest, game_id: str) -> Challenge:
    """From the seat that is asked for, or else from the game's first person's."""
    game = await open_game(game_id)
    people = [str(seat) for seat, player in enumerate(players_of(game.players)) if not player.level]
    if (seat := request.POST.get("seat") or request.GET.get("seat") or people[0]) not in people:
        raise Http404
    return await sync_to_async(making.known_deal)(game, int(seat))


@require_safe
@never_cache
async def from_a_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """It is stored when that seat's player opens this page, or when anyone plays it."""
    challenge, guest = await known_deal(request, game_id), await identity.current_id(request)
    if guest and challenge.maker_id == guest:
        challenge = await sync_to_async(making.stored)(challenge)
    return await sync_to_async(show)(request, challenge)


@starting.guarded_by_origin
async def again(request: HttpRequest, game_id: str) -> HttpResponse:
    challenge = await sync_to_async(making.stored)(await known_deal(request, game_id))
    try:
        guest = await listed_names.sign_in(request, name_needed=False)
        done = await finished_tries.filter(challenge=challenge, guest=guest).aexists()
        start = partial(entering.play_once_more if done else entering.enter, challenge, guest)
        return redirect(await sync_to_async(once)(starting.submission(request, guest), start))
    except Refused as error:
        return await sync_to_async(show)(request, challenge, str(error))
