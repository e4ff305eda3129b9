"""My games: a guest's finished games, and what they add up to."""

from datetime import tzinfo
from functools import cache
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from markupsafe import Markup

from play.catalog import CATALOG, LEVELS
from play.common import languages, panels, templates
from play.common.fragments import wants_fragment
from play.guests import identity, time_zones
from play.models import PlayerResult
from play.my_games import history
from play.my_games.progress import progress_at
from play.rooms.going_back import tables_to_go_back_to
from play.words import _

GAMES_ON_A_PAGE = 20
LISTED = (
    *("score", "won", "finished_by_bot", "finished_at"),
    *("game__slug", "game__players", "game__secret_until", "game__counts"),
)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    guest = identity.user_of(request)
    context = {"title": _("My games"), "guest": guest} | (progress_of(guest.pk) if guest else {})
    if wants_fragment(request):
        return render(request, "my_games/progress.html", context)
    context["tables"] = tables_to_go_back_to(request)
    if guest is None or not (games := page_of_games(guest.pk, request.GET.get("page"))):
        return render(request, "my_games/empty.html", context)
    listed, zone = tuple(result.game_id for result in games), time_zones.of(guest)
    overall, by_game, by_level = history.statistics(guest.pk)
    context |= {
        "overall": overall,
        "times": [found for entry in CATALOG.values() if (found := history.times_at(entry, guest.pk))],
        "by_game": [(CATALOG[slug], wins) for slug, wins in by_game.items() if wins.played],
        "by_level": [(LEVELS[level], wins) for level, wins in by_level.items() if wins.played],
        "games": games,
        "lines": draw("lines", lines=[line_for(result, listed, zone) for result in games]),
        "can_download": any(not each.game.is_secret for each in games)
        or history.downloadable(guest.pk).exists(),
    }
    return render(request, "my_games/page.html", context)


def page_of_games(guest: int, number: str | None) -> "Page[PlayerResult]":
    results = history.results_of(guest).select_related("game").only(*LISTED)
    return Paginator(results, GAMES_ON_A_PAGE).get_page(number)


def progress_of(guest: int) -> dict[str, Any]:
    charts = [found for entry in CATALOG.values() if (found := progress_at(entry, guest))]
    drawn = [(each, draw("chart", chart=each) if each.games else "") for each in charts]
    return {"charts": drawn, "to_come": sum(each.to_come for each in charts)}


def draw(name: str, **context: object) -> Markup:
    """With Jinja, since Django's templates take three times as long over a long list."""
    # The cache lasts for one page, since a date is written in that page's language.
    formats = {"date": cache(date_format), "localdate": localdate, "floatformat": floatformat}
    with languages.speaking(languages.current()):  # so that Django is asked for it only once
        return templates.render(f"my_games/{name}.jinja", formats | context)


def line_for(result: PlayerResult, listed: tuple[str, ...], zone: tzinfo) -> dict[str, Any]:
    """All that the list shows of a game. The template is never given its row, which holds the seed."""
    game = result.game
    others = [player for seat, player in enumerate(game.players) if seat != result.seat]
    return {
        "id": game.id,
        "entry": CATALOG[game.slug],
        "day": result.finished_at.astimezone(zone).date(),
        "won": result.won,
        "left": result.finished_by_bot,
        "score": result.score,
        "rivals": [(player["name"], LEVELS.get(player.get("level"))) for player in others],
        "tags": panels.draw("my-games-line", game, listed),
    }
