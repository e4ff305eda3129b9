"""What the solitaire's strategy page measures."""

from collections.abc import Iterator
from functools import partial

from play.bots import Bot, tens_solitaire
from play.engine.cards import PACK
from play.engine.tens_solitaire import View
from play.measuring.series import Entrant, Played, Series
from play.measuring.study import SEED, Study

GRIDS = (13, 15)
COLUMNS = [f"{grid} cards" for grid in GRIDS]
SPREAD = (range(1), range(2, 11), range(12, 21), range(22, 31), range(32, 51), range(52, 53))
WAYS: dict[str, Bot[View]] = {
    "Any move, at random": tens_solitaire.racer,
    "Court cards first": tens_solitaire.fours_first,
    "Court cards last": tens_solitaire.fours_last,
    "Hold a pair back": tens_solitaire.holding_back,
}


def studies(games: int) -> Iterator[tuple[str, Study]]:
    yield "solitaire-odds", odds(25 * games)
    yield "solitaire-tips", tips(games)


def alone(bot: Bot[View], grid: int) -> Series:
    return Series("tens-solitaire", {"deal": "any", "grid": grid}, [Entrant("", bot)], SEED)


def cleared(series: Series, deals: int) -> list[int]:
    return list(series.run(deals, partial(Played.score, entrant=0), "solitaire"))


def odds(deals: int) -> Study:
    played = [
        (series, cleared(series, deals)) for series in (alone(tens_solitaire.racer, grid) for grid in GRIDS)
    ]
    names = {0: "None", len(PACK): "All 52"}
    rows = [
        (
            names.get(band[0], f"{band[0]} to {band[-1]}"),
            [series.estimate([score in band for score in scores]) for series, scores in played],
        )
        for band in SPREAD
    ]
    method = f"A bot played {deals:,} deals to the end with each grid, taking any deal as it came."
    return Study("How many cards come off", method, "share", "Cleared", COLUMNS, rows)


def tips(deals: int) -> Study:
    rows = [
        (way, [series.estimate(cleared(series, deals)) for series in (alone(bot, grid) for grid in GRIDS)])
        for way, bot in WAYS.items()
    ]
    method = f"Four bots, one for each way to play, were given the same {deals:,} deals."
    return Study("Cards cleared on average", method, "number", "Way to play", COLUMNS, rows)
