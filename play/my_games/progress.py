"""A guest's points given away at one game, over time. Places are in percent of the chart's size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from play.catalog import LEVELS, AnyGame
from play.judging import queue
from play.judging.habits import Habit, habits, recent_results
from play.models import PlayerResult

ENOUGH_GAMES = 5  # to tell anything by. The line is the average of as many
PER_DECISIONS = 10  # so that a round, a match and any size of table can be compared


def rate(games: Sequence[PlayerResult]) -> float:
    return PER_DECISIONS * sum(each.lost or 0 for each in games) / sum(each.decisions or 0 for each in games)


@dataclass
class Progress:
    entry: AnyGame
    games: Sequence[PlayerResult]  # those with figures, oldest first
    to_come: int
    habit: Habit | None

    @property
    def missing(self) -> int:
        return max(0, ENOUGH_GAMES - len(self.games))

    @property
    def lately(self) -> float:
        return rate(self.games[-ENOUGH_GAMES:])

    @property
    def earlier(self) -> float | None:
        earlier = self.games[:-ENOUGH_GAMES]
        return rate(earlier) if len(earlier) >= ENOUGH_GAMES else None

    @property
    def bots(self) -> list[tuple[str, str, float]]:
        """The place, name and rate of each."""
        assert self.entry.judge
        return [
            (self.y(each), LEVELS[level].tag, each) for level, each in self.entry.judge.BOTS_GIVE_AWAY.items()
        ]

    @property
    def dots(self) -> list[tuple[str, str, PlayerResult]]:
        return [(*place, game) for place, game in zip(self.places(1), self.games, strict=True)]

    @property
    def line(self) -> str:
        return " ".join(map(",".join, self.places(ENOUGH_GAMES)))

    def places(self, averaged: int) -> list[tuple[str, str]]:
        """As text, since a template would write a number with its language's own decimal sign."""
        count = len(self.games)
        rates = [rate(self.games[max(0, end - averaged) : end]) for end in range(1, count + 1)]
        return [(f"{100 * (number + 0.5) / count:.1f}", self.y(each)) for number, each in enumerate(rates)]

    def y(self, points: float) -> str:
        return f"{100 - 100 * points / self.top:.1f}"

    @cached_property
    def top(self) -> int:
        assert self.entry.judge
        return ceil(max(*self.entry.judge.BOTS_GIVE_AWAY.values(), *(rate([each]) for each in self.games), 1))


def progress_at(entry: AnyGame, guest: int) -> Progress | None:
    """As far as the reviews have got. The rest are asked for."""
    if not (entry.judge and (results := list(recent_results(guest, entry.slug)))):
        return None
    queue.ask_for(results)
    judged = [each for each in reversed(results) if each.decisions]
    costliest = next(iter(habits(judged)), None) if len(judged) >= ENOUGH_GAMES else None
    return Progress(entry, judged, sum(each.decisions is None for each in results), costliest)
