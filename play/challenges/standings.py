"""Who placed where in a challenge."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Value
from django.db.models.expressions import RawSQL

from play.challenges import hard_bot
from play.challenges.entering import first_tries
from play.challenges.models import Challenge, Try
from play.challenges.outcomes import Outcome, stored_outcome
from play.common.templates import url
from play.judging import queue
from play.models import PlayerResult
from play.moderation.listed_names import names_of
from play.words import _

HARD_BOT = _("Hard bot")

# The number of a try's first move that another game doesn't have. The ORM takes far longer to write it.
PARTING = """
    SELECT min(number) FROM play_move AS theirs WHERE game_id = play_try.game_id AND NOT EXISTS (
        SELECT 1 FROM play_move
        WHERE game_id = %s AND number = theirs.number AND seat = theirs.seat AND text = theirs.text
    )
"""

finished_tries = first_tries.filter(game__finished_at__isnull=False)


class Line(NamedTuple):
    name: str
    outcome: Outcome
    result: str  # that, in words
    ranked: bool = True
    place: int = 0  # from 1. Those who are level share one, and the hard bot takes nobody's
    guest: int | None = None
    replay: str = ""  # an address
    is_bot: bool = False
    game: str = ""


def standings(challenge: Challenge, own_game: str = "", among: dict[int, str] | None = None) -> list[Line]:
    """Best first. `own_game` is the reader's finished one. `among` names the only guests to list."""
    tries = finished_tries.filter(challenge=challenge).order_by("pk")
    if among is not None:
        tries = tries.filter(guest__in=among)
    found = tries.annotate(parting=RawSQL(PARTING, [own_game]) if own_game else Value(0)).values_list(
        "pk", "game", "guest", "guest__name", "ranked", "parting", *Outcome._fields, named=True
    )
    names = [among[each.guest] for each in found] if among else names_of([each.guest__name for each in found])
    lines = []
    for (key, game, guest, _name, ranked, parting, *stored), name in zip(found, names, strict=True):
        outcome = stored_outcome(Try.objects.get(pk=key)) if None in stored else Outcome(*stored)
        replay = f"{url('game', game)}?seat={challenge.seat}" + (f"&step={parting}" if parting else "")
        lines.append(
            Line(name, outcome, outcome.in_words(challenge), ranked, guest=guest, replay=replay, game=game)
        )
    ranks = [line.outcome.rank for line in lines if line.ranked]
    lines = [line._replace(place=place_among(ranks, line.outcome)) if line.ranked else line for line in lines]
    if bot := hard_bot.ask_for(challenge):
        lines.append(Line(HARD_BOT, bot, bot.in_words(challenge), is_bot=True))
    return sorted(lines, key=lambda line: (line.ranked, line.outcome.rank), reverse=True)


def points_given_away(challenge: Challenge, lines: list[Line]) -> dict[str, float | None]:
    """By game. Those that have not been judged yet are asked for."""
    if not challenge.entry.judge:
        return {}
    results = PlayerResult.objects.filter(game__in=[line.game for line in lines], seat=challenge.seat)
    queue.ask_for(results)
    return {result.game_id: result.lost for result in results}


def place_among(ranks: Iterable[tuple[bool, int, int]], outcome: Outcome) -> int:
    own = outcome.rank
    return 1 + sum(rank > own for rank in ranks)
