"""Whether the chances that a coach gives come true."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from play.measuring.series import Z_95, Estimate

FIFTHS = 5


class Forecast(NamedTuple):
    said: float  # a chance, rounded as the coach's words round it
    happened: bool


class Fifth(NamedTuple):
    """The forecasts in one fifth of the range from 0 to 1."""

    start: float
    end: float
    cases: int
    said: float
    happened: Estimate


def by_fifth(games: Sequence[Iterable[Forecast]]) -> Iterator[Fifth]:
    for fifth in range(FIFTHS):
        within = [
            [each for each in game if min(int(each.said * FIFTHS), FIFTHS - 1) == fifth] for game in games
        ]
        if cases := [each for game in within for each in game]:
            rate = fmean(each.happened for each in cases)
            # The forecasts of one game share their luck, so it is games that count as samples.
            spread = sum(sum(each.happened - rate for each in game) ** 2 for game in within) ** 0.5
            happened = Estimate(rate, Z_95 * spread / len(cases) if sum(map(bool, within)) > 1 else None)
            yield Fifth(
                fifth / FIFTHS, (fifth + 1) / FIFTHS, len(cases), fmean(each.said for each in cases), happened
            )
