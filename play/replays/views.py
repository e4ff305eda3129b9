"""Finished games: the replay, the review and the record."""

from asgiref.sync import async_to_sync, sync_to_async
from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from play.coach.review import Review
from play.common.fragments import wants_fragment
from play.judging.queue import begin_review, stored_review
from play.models import Game
from play.replays import skill_and_luck
from play.replays.replay import replay_of
from play.rooms import reading
from play.rooms.drawing.board_parts import isolated
from play.rooms.drawing.house_rules import listed_rules
from play.rooms.finding import finished_game, open_game, seat_to_show
from play.tables.stored_games import players_of, record_file
from play.tables.table import find
from play.words import _


class ReplayForm(forms.Form):
    step = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)

    def number(self, name: str, most: int) -> int | None:
        """A link that has been mangled still opens the game, so nothing here is refused."""
        given: int | None = None if name in self.errors else self.cleaned_data[name]
        return None if given is None else min(most, max(0, given))


def review_of(request: HttpRequest, game: Game, seat: int) -> Review | None:
    """None until it is ready. One that is stored needs no move played again."""
    return stored_review(game.id, seat) or async_to_sync(begin_review)(
        request, replay_of(game, players_of(game.players)).play, seat
    )


@require_safe
@cache_control(private=True)
@vary_on_headers("HX-Request", "HX-History-Restore-Request")
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    """`?step=` counts moves. `?seat=` shows what that seat saw, and without it all hands are open."""
    row, guest = finished_game(game_id), request.user.pk
    game = replay_of(row, players_of(row.players))
    play, last = game.play, len(game.play.moves)
    # Asked once, so that a secret which ends in mid-answer can't open half of the page.
    own, closed = find(play.players, guest), row.is_secret
    form = ReplayForm(request.GET)
    step = last if (asked := form.number("step", last)) is None else asked
    alone = len(play.players) == 1
    seat = 0 if alone else form.number("seat", len(play.players) - 1)
    if closed:
        seat = async_to_sync(seat_to_show)(row, guest)
    people = [place for place, player in enumerate(play.players) if not player.level]
    reviewed = next((each for each in (seat, own, *people) if each in people), None)
    ready = Review() if reviewed is None else review_of(request, row, reviewed)
    review, name = ready or Review(), "" if reviewed in (None, own) else game.name(reviewed or 0)
    names = [player.name for player in play.players]
    findings = [each.with_names(names, isolated(name)) for each in review.worth_reading]
    finding = next((each for each in findings if each.step == step and seat == reviewed), None)
    context = {
        "table": game.table(step, seat, finding.better if finding else "", onlooker=seat != own),
        "play": play,
        "entry": play.entry,  # for the picture in a link's preview
        "players": () if closed else play.players,  # whose views can be chosen
        "step": step,
        "previous": max(0, step - 1),
        "next": min(last, step + 1),
        "last": last,
        "seat": seat,
        "as_seen": "" if seat is None or alone else f"&seat={seat}",
        "playing": "play" in request.GET and step < last,
        "finding": finding,
        "own": own,
        "closed": closed,
        "is_own_turn": own is not None and step < last and play.moves[step][0] == own,
    }
    if wants_fragment(request) and "review" not in request.GET:
        return TemplateResponse(request, "replays/viewer.html", context)
    context |= {
        "title": _("A game of %(game)s", game=play.entry.title),
        "reviewed": reviewed,
        "reviewed_name": name,
        "figures": skill_and_luck.line(review, closed, isolated(name)),
        "swings": skill_and_luck.swings(review, last) if review.lost and not closed else None,
        "others": [(each, game.name(each)) for each in people if each != reviewed],
        "findings": findings,
        "review_pending": ready is None,
        "summary": "" if reviewed is None else game.summary(reviewed, reviewed != own, bool(review.mistakes)),
    }
    if wants_fragment(request):
        return TemplateResponse(request, "replays/review.html", context)
    context |= {
        "house_rules": listed_rules(play.game, play.options, len(play.players)),
        "guest": guest,
        "way_back": guest and async_to_sync(reading.start_reading)(guest, play.id),
    }
    if not closed:
        context |= {"seed": play.seed, "deals": game.deals()}
    return TemplateResponse(request, "replays/page.html", context)


@require_safe
@never_cache
def figures(request: HttpRequest, game_id: str) -> HttpResponse:
    """A table fetches this line when its game ends."""
    row = finished_game(game_id)
    if (seat := find(players_of(row.players), request.user.pk)) is None:
        raise Http404
    review = review_of(request, row, seat)
    context = {
        "game_id": row.id,
        "pending": not review,
        "line": review and skill_and_luck.line(review, row.is_secret),
    }
    return TemplateResponse(request, "replays/figures.html", context)


@require_safe
async def record(request: HttpRequest, game_id: str) -> HttpResponse:
    name, content = await sync_to_async(record_file)(await open_game(game_id))
    response = HttpResponse(content, "application/json")
    response["X-Robots-Tag"] = "noindex"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
