"""The mistakes of a guest's recent games, by their kind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet
from django.db.models.fields.json import KT

from play.judging.models import StoredReview
from play.models import PlayerResult
from play.words import Message
from play.words.facts import from_stored

RECENT_GAMES = 30  # of each game


class BriefFinding(msgspec.Struct):
    """A review's, without its sentences, which are most of the cost of reading one."""

    step: int
    kind: str
    points: float
    lesson: Message
    is_clear: bool = False


READER = msgspec.json.Decoder(list[BriefFinding], dec_hook=from_stored)


class Habit(NamedTuple):
    lesson: Message
    mistakes: list[tuple[str, BriefFinding]]  # each with its game's id, the costliest first

    @property
    def points(self) -> float:
        return sum(finding.points for _, finding in self.mistakes)


def recent_results(guest: int, slug: str) -> QuerySet[PlayerResult]:
    """Newest first. A game that counts for nothing says nothing of its player."""
    results = PlayerResult.objects.filter(guest=guest, game__slug=slug, game__charted=True, game__counts=True)
    return results.order_by("-finished_at", "-game_id")[:RECENT_GAMES]


def habits(results: Iterable[PlayerResult]) -> list[Habit]:
    """The costliest first."""
    seats = {result.game_id: result.seat for result in results}
    by_lesson = defaultdict(list)
    reviews = StoredReview.objects.filter(game__in=seats).values_list("game", "seat", KT("content__findings"))
    for game, seat, findings in reviews:
        for finding in READER.decode(findings or "[]") if seat == seats[game] else ():
            if finding.kind == "mistake":
                by_lesson[finding.lesson].append((game, finding))
    found = [
        Habit(lesson, sorted(all_, key=lambda each: -each[1].points)) for lesson, all_ in by_lesson.items()
    ]
    return sorted(found, key=lambda habit: -habit.points)
