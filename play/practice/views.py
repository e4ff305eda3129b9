"""`/practice/`. Its query holds how far a set has got, so Back and reloading work as on any page."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from play.common import limits
from play.common.address import came_from_elsewhere
from play.common.problems import problem
from play.common.refused import Refused
from play.common.workers import FOR_TABLES
from play.engine.game import IllegalMove, Move
from play.guests import identity
from play.practice import puzzles
from play.practice.verdicts import Verdict, verdicts
from play.replays.replay import Replay
from play.rooms.drawing.game import offers_json
from play.rooms.drawing.house_rules import listed_rules
from play.rooms.forms import read_move
from play.tables.table import GameInPlay
from play.words import _

IN_A_SET = 5
RIGHT, MISSED = "r", "m"  # `done` has a letter for each puzzle of the set so far


def address(request: HttpRequest, **fields: str) -> str:
    query = {"kind": request.GET.get("kind", ""), **fields}
    return reverse("practice", query={name: value for name, value in query.items() if value})


@csrf_exempt  # strategy pages lead here, and their readers get no cookie. So the origin is checked instead
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
async def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and came_from_elsewhere(request):
        return problem(
            request, _("That form is not ours"), _("Start a game from this site's own pages."), 403
        )
    guest, key = await identity.current_id(request), request.GET.get("puzzle", "")
    done = "".join(each for each in request.GET.get("done", "") if each in (RIGHT, MISSED))[: IN_A_SET - 1]
    if not key:
        kinds = request.GET.get("kind", "").replace(",", " ").lower().split()
        key = await sync_to_async(puzzles.next_for)(guest, kinds) or ""
    if not (play := await sync_to_async(puzzles.find)(key, guest)):
        return problem(
            request, _("There is no such position"), _("It may be from a game of someone else’s."), 404
        )
    here = address(request, puzzle=key, done=done)
    context: dict[str, Any] = {
        "here": here,
        "key": key,
        "done": done,
        "number": len(done) + 1,
        "in_a_set": IN_A_SET,
    }
    text = request.GET.get("move", "")
    if request.method == "POST":
        text = read_move(request.POST.dict() | {"card": request.POST.getlist("card")})[1] or " "
    if not text:
        return show(request, play, context)
    await limits.FORMS.spend(guest or limits.network_of(request))
    try:
        verdict = await verdict_on(play, move := Move.read(text))
    except (IllegalMove, Refused) as refusal:
        return show(request, play, context | {"notice": str(refusal)}, status=409)
    if request.method == "POST":
        await note_attempt(request, key, verdict)
        return redirect(f"{here}&{urlencode({'move': str(move)})}")
    done += RIGHT if verdict.is_right else MISSED
    is_last = len(done) == IN_A_SET
    context |= {"verdict": verdict, "is_last": is_last, "right": done.count(RIGHT)}
    return show(request, play, context | {"onward": address(request, done="" if is_last else done)})


async def verdict_on(play: GameInPlay, move: Move) -> Verdict:
    seat = puzzles.mover(play)
    play.entry.engine.apply(play.state, seat, move)  # only to refuse it: what it turns up is never shown
    if FOR_TABLES.is_full:
        raise Refused(_("The coach is busy. Ask again in a moment."))
    (verdict,) = await FOR_TABLES.run(verdicts, play.entry.reviewer, play.position(seat), [move])
    return verdict


async def note_attempt(request: HttpRequest, key: str, verdict: Verdict) -> None:
    if not (guest := await identity.current(request)):
        await limits.JOINS.spend(limits.network_of(request))
        guest = await sync_to_async(identity.sign_in)(request, "", request.POST.get("visit", ""))
    await sync_to_async(puzzles.note_attempt)(guest.pk, key, not verdict.is_right, verdict.is_clear)


def show(request: HttpRequest, play: GameInPlay, context: dict[str, Any], status: int = 200) -> HttpResponse:
    replay, step, seat = Replay.of(play), len(play.moves), puzzles.mover(play)
    verdict = context.get("verdict")
    scene = replay.scene(step, seat, moves=[] if verdict else play.legal_moves(seat))
    if verdict:
        scene = replace(scene, prompt="")
    context |= {
        "title": _("Practice"),
        "entry": play.entry,
        "scene": scene,
        "house_rules": listed_rules(play.game, play.options, len(play.players)),
        "offers": offers_json(scene),
        "board": replay.board(step, seat, scene, verdict.best if verdict else ""),
        "visit": identity.new_visit(),
    }
    return TemplateResponse(request, "practice/page.html", context, status=status)
