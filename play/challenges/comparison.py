"""A finished try in brief, for its player: on the table's result, and above the replay."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.challenges import hard_bot
from play.challenges.models import Try
from play.challenges.outcomes import stored_outcome
from play.challenges.standings import HARD_BOT, Line, standings
from play.rooms.drawing.board_parts import isolated
from play.scenes.scene import YOU
from play.words import Wording, _

# By how the player did: better, as well, or worse.
AGAINST_THE_BOT = (
    _("You did better than the hard bot, given your cards."),
    _("You did as well as the hard bot, given your cards."),
    _("Given your cards, the hard bot did better."),
)
AGAINST_THE_BEST_RIVAL = (
    Wording("With these cards, you did better than %(name)s."),
    Wording("With these cards, you did as well as %(name)s."),
    Wording("With these cards, you did less well than %(name)s."),
)


def comparison(own: Try) -> dict[str, Any]:
    """With the best of the other entrants, or else with the hard bot. A daily deal names no entrant."""
    challenge, outcome = own.challenge, stored_outcome(own)
    lines, verdict = [Line(YOU, outcome, outcome.in_words(challenge))], ""
    others = [] if challenge.day else standings(challenge)
    if rival := next((line for line in others if line.place and line.guest != own.guest_id), None):
        lines.append(rival)
        verdict = AGAINST_THE_BEST_RIVAL[versus(*lines)](name=isolated(rival.name))
    elif bot := hard_bot.ask_for(challenge):
        lines.append(Line(HARD_BOT, bot, bot.in_words(challenge), is_bot=True))
        verdict = AGAINST_THE_BOT[versus(*lines)]
    return {"verdict": verdict, "lines": lines, "ranked": own.ranked, "game": own.game_id}


def versus(own: Line, other: Line) -> int:
    return 0 if own.outcome.rank > other.outcome.rank else 1 if own.outcome.rank == other.outcome.rank else 2


def in_brief(game_id: str, guest: int | None, template: str = "in-brief") -> str:
    tries = Try.objects.filter(game=game_id, guest=guest, game__finished_at__isnull=False)
    own = tries.order_by("pk").first() if guest else None
    return render_to_string(f"challenges/{template}.html", {"comparison": comparison(own)}) if own else ""


@require_safe
@never_cache
def fetched(request: HttpRequest, game_id: str) -> HttpResponse:
    """A table fetches this when its game ends."""
    return HttpResponse(in_brief(game_id, request.user.pk))


@require_safe
@never_cache
def to_standings(request: HttpRequest, game_id: str) -> HttpResponse:
    """For a table, which doesn't know its challenge. Only for its player: a game's link is no invitation."""
    own = Try.objects.filter(game=game_id, guest=request.user.pk or 0).order_by("pk")
    return redirect(get_list_or_404(own)[0].challenge)
