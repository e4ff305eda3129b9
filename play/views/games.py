"""Finished games: the result and the record."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from play.engine.cards import commitment
from play.models import Game
from play.scenes.scene import Cast
from play.tables import rows
from play.tables.table import Play


def finished(game_id: str) -> Play:
    return rows.caught_up(rows.dealt(get_object_or_404(Game, id=game_id, finished_at__isnull=False)))


@require_safe
def result(request: HttpRequest, game_id: str) -> HttpResponse:
    play = finished(game_id)
    cast = Cast(tuple(player.name for player in play.players), None)
    context = {
        "entry": play.entry,
        "scene": play.entry.stage(play.entry.engine.view(play.state, None), [], cast),
        "game_id": play.id,
        "seed": play.seed,
        "commitment": commitment(play.seed),
    }
    return render(request, "play/game.html", context)


@require_safe
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    play = finished(game_id)
    fields = {**msgspec.to_builtins(play.record()), "bots": [player.level or None for player in play.players]}
    return HttpResponse(msgspec.json.encode(fields), "application/json")
