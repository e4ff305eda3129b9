"""What Chinese Ten's strategy page measures."""

from collections.abc import Iterator
from statistics import fmean

from play.bots import Bot
from play.bots.chinese_ten import mistakes
from play.bots.chinese_ten.simple import greedy, medium
from play.catalog import CHINESE_TEN
from play.engine.chinese_ten import View
from play.measuring.series import Entrant, Estimate, Played, Series
from play.measuring.study import SEED, Study

OPTIONS = {"scoring": "standard"}
# Each tip, a bot that follows it, and the same bot without it.
TIPS: dict[str, tuple[Bot[View], Bot[View]]] = {
    "Take a sure capture now": (medium, mistakes.putting_captures_off),
    "Chase red cards and aces": (medium, mistakes.capturing_anything),
    "Lay what gives least away": (medium, greedy),
    "Keep nines for scoring aces": (mistakes.keeping_nines, medium),
    "Count the fives, and let a safe capture wait": (mistakes.counting_fives, medium),
}


def studies(games: int) -> Iterator[tuple[str, Study]]:
    yield "chinese-ten-tips", tips(2 * games)
    yield "chinese-ten-seats", seats(5 * games)


def above_break_even(played: Played, entrant: int = 0) -> float:
    return played.score(entrant) - fmean(played.record.result.scores)


def tips(games: int) -> Study:
    def gain(tip: str, follower: Bot[View], other: Bot[View], players: int) -> Estimate:
        series = Series(
            "chinese-ten",
            OPTIONS,
            [
                Entrant(tip, CHINESE_TEN.erased(follower)),
                *[Entrant("", CHINESE_TEN.erased(other))] * (players - 1),
            ],
            SEED,
        )
        return series.estimate(list(series.run(games, above_break_even, tip)))

    rows = [(tip, [gain(tip, *bots, players) for players in (2, 4)]) for tip, bots in TIPS.items()]
    method = (
        f"A bot that follows the tip played {games:,} games against the same bot without it (or three)."
        " Each deal was played from every seat, with standard scoring."
    )
    return Study(
        "What each tip is worth, in points above break-even",
        method,
        "gain",
        "Tip",
        ["Two play", "Four play"],
        rows,
    )


def seats(games: int) -> Study:
    columns = [
        [*series.by_seat(games, above_break_even), None, None][:4]
        for players in (2, 3, 4)
        for series in [
            Series(
                "chinese-ten",
                OPTIONS,
                [Entrant("medium", CHINESE_TEN.erased(medium))] * players,
                SEED,
                rotating=False,
            )
        ]
    ]
    rows = list(zip(("Opens", "Second", "Third", "Fourth"), zip(*columns, strict=True), strict=True))
    method = f"Medium bots played {games:,} games at each size of table, with standard scoring."
    return Study(
        "Each seat’s points above break-even",
        method,
        "gain",
        "Seat",
        ["Two play", "Three play", "Four play"],
        rows,
    )
