"""What Chinese Ten's strategy and variations pages measure."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from statistics import fmean

from play.bots import Bot
from play.bots.chinese_ten import mistakes
from play.bots.chinese_ten.hard import DEALS, hard
from play.bots.chinese_ten.simple import greedy, medium
from play.engine import chinese_ten
from play.engine.cards import digest
from play.engine.chinese_ten import View
from play.engine.game import Options
from play.engine.record import replay
from play.measuring.series import Z_95, Entrant, Estimate, Played, Series
from play.measuring.study import SEED, Study

OPTIONS = {"scoring": "standard"}
TABLE_SIZES = {2: "Two play", 3: "Three play", 4: "Four play", 5: "Five play"}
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
    yield "chinese-ten-peek", peek(2 * games)
    yield "chinese-ten-red-fives", red_fives(5 * games)
    yield "chinese-ten-redeals", redeals(50 * games)


def table_of(bots: list[Bot[View]], rules: Options, rotating: bool = False) -> Series:
    """Unless the seats rotate, the last bot deals every game."""
    entrants = [Entrant("", bot) for bot in bots]
    return Series("chinese-ten", {**OPTIONS, **rules}, entrants, SEED, rotating)


def above_break_even(played: Played, entrant: int = 0) -> float:
    return played.score(entrant) - fmean(played.record.result.scores)


def tips(games: int) -> Study:
    def gain(tip: str, follower: Bot[View], other: Bot[View], players: int) -> Estimate:
        table = table_of([follower, *[other] * (players - 1)], {}, rotating=True)
        return table.average(games, above_break_even, tip)

    rows = [(tip, [gain(tip, *bots, players) for players in (2, 4)]) for tip, bots in TIPS.items()]
    method = (
        f"A bot that follows the tip played {games:,} games against the same bot without it (or three)."
        " Each deal was played from every seat, with standard scoring."
    )
    title = "What each tip is worth, in points above break-even"
    return Study(title, method, "gain", "Tip", [TABLE_SIZES[2], TABLE_SIZES[4]], rows)


def seats(games: int) -> Study:
    sizes = (2, 3, 4)
    columns = [table_of([medium] * players, {}).by_seat(games, above_break_even) for players in sizes]
    rows = list(zip(("Opens", "Second", "Third", "Fourth"), zip_longest(*columns), strict=True))
    method = f"Medium bots played {games:,} games at each size of table, with standard scoring."
    headings = [TABLE_SIZES[players] for players in sizes]
    return Study("Each seat’s points above break-even", method, "gain", "Seat", headings, rows)


def peek(games: int) -> Study:
    # The medium bot makes little of a peek, and the hard bot at full effort would take half an hour.
    dealer = partial(hard, deals=DEALS // 8)

    def column(players: int) -> list[Estimate]:
        tables = [table_of([*[medium] * (players - 1), dealer], {"peek": choice}) for choice in ("off", "on")]
        edge = partial(above_break_even, entrant=players - 1)
        blind, peeking = (list(table.run(games, edge, "peek")) for table in tables)
        added = [after - before for before, after in zip(blind, peeking, strict=True)]
        return [tables[0].estimate(values) for values in (blind, peeking, added)]

    labels = ("Without the peek", "With the peek", "What the peek adds")
    method = (
        f"The hard bot, with an eighth of its usual thinking, dealt {games:,} games to medium bots."
        " Each deal was played with the peek and without it, with standard scoring."
    )
    rows = list(zip(labels, zip(column(2), column(4), strict=True), strict=True))
    headings = [TABLE_SIZES[2], TABLE_SIZES[4]]
    return Study("The dealer’s points above break-even", method, "gain", "Dealer", headings, rows)


def red_fives_paid(played: Played) -> bool:
    record = played.record
    first = chinese_ten.start(len(record.players), record.options, record.seed)
    *_, last = replay(chinese_ten, first, record.moves)
    return last.public.paid is not None


def red_fives(games: int) -> Study:
    def share(players: int) -> Estimate:
        return table_of([medium] * players, {"red-fives": "on"}).average(games, red_fives_paid, "red fives")

    method = f"Medium bots played {games:,} games at each size of table, with no other house rule."
    rows = [(label, [share(players)]) for players, label in TABLE_SIZES.items()]
    return Study("How often the double red five is paid", method, "share", "Table", ["Share of games"], rows)


def redeals(games: int) -> Study:
    def share(players: int) -> Estimate:
        seeds = (digest(f"redeals:{SEED}:{number}") for number in range(games))
        states = (chinese_ten.start(players, {**OPTIONS, "redeal": "on"}, seed) for seed in seeds)
        rate = fmean(state.public.redeals > 0 for state in states)
        return Estimate(rate, Z_95 * (rate * (1 - rate) / games) ** 0.5)

    method = f"The engine dealt {games:,} games without the jokers, and as many with them."
    rows = [("Two to four play", [share(4)]), (TABLE_SIZES[5], [share(5)])]
    return Study("How often a deal is thrown in", method, "share", "Table", ["Share of games"], rows)
