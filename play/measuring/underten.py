"""What UnderTen's strategy page measures."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from play.bots import Bot
from play.bots.underten import BASELINES, lapses
from play.bots.underten.simple import medium, shortest_rival
from play.engine import underten
from play.engine.record import replay
from play.measuring.series import Entrant, Estimate, Played, Series
from play.measuring.study import SEED, Study, proportion

TOTALS = range(underten.DECLARE_AT_MOST + 1)
TABLE_SIZES = (2, 3, 4, 6)
FEWEST = ("1", "2", "3", "4 or more")
# Each tip, a bot that follows it, and the same bot without it.
TIPS: dict[str, tuple[Bot, Bot]] = {
    "Throw a set all at once": (medium, lapses.throwing_singly),
    "Throw high cards first": (medium, lapses.throwing_anything),
    "Take a discard that matches": (medium, lapses.ignoring_matches),
    "Take an ace, two or three": (medium, lapses.ignoring_low_cards),
    "Declare on 3 or less, not on 9": (BASELINES["careful"], BASELINES["eager"]),
    "Count rivals’ cards before declaring": (medium, BASELINES["careful"]),
    "Keep back what the next player took": (lapses.watching_the_pile, medium),
    "Hold a pair for a third": (lapses.holding_pairs, medium),
}


def studies(games: int) -> Iterator[tuple[str, Study]]:
    yield from declarations(5 * games)
    yield "underten-tips", tips(games)
    yield "underten-seats", seats(games)


def regulars(players: int, mode: str) -> Series:
    return Series("underten", {"mode": mode}, [Entrant("medium", medium)] * players, SEED, rotating=False)


def chances_to_declare(played: Played) -> list[tuple[int, str, bool]]:
    """At each: the total, the fewest cards that a rival held, and whether it would have been beaten."""
    record, chances = played.record, []
    for state in replay(
        underten, underten.start(len(record.players), record.options, record.seed), record.moves
    ):
        seat = state.public.mover
        if underten.DECLARE in underten.legal_moves(state, seat):
            fewest = len(state.hands[shortest_rival(underten.view(state, seat))])
            beaten = underten.show_down(state, seat).public.sheet[-1].beaten
            chances.append((underten.total(state.hands[seat]), FEWEST[min(max(fewest, 1), 4) - 1], beaten))
    return chances


def declarations(rounds: int) -> Iterator[tuple[str, Study]]:
    seen: Counter[tuple[int, int | str]] = Counter()
    lost: Counter[tuple[int, int | str]] = Counter()
    for players in TABLE_SIZES:
        for chances in regulars(players, "round").run(
            rounds, chances_to_declare, f"declaring, {players} players"
        ):
            for total, fewest, beaten in chances:
                keys = [(total, players), (total, fewest)] if players == 4 else [(total, players)]
                seen.update(keys)
                lost.update(keys * beaten)

    def study(title: str, method: str, corner: str, columns: tuple[int | str, ...]) -> Study:
        rows = [
            (str(total), [proportion(lost[total, key], seen[total, key]) for key in columns])
            for total in TOTALS
        ]
        method += (
            " Each time that one of them could have declared, we looked at the other hands."
            " A dash means under 100 such chances."
        )
        return Study(title, method, "share", corner, [*map(str, columns)], rows)

    yield (
        "underten-beaten",
        study(
            "How often a declaration is beaten, by the number of players",
            f"Medium bots played {rounds:,} rounds at each size of table.",
            "Total",
            TABLE_SIZES,
        ),
    )
    yield (
        "underten-beaten-by-cards",
        study(
            "How often a declaration is beaten, by the cards in the shortest rival hand",
            f"Four medium bots played {rounds:,} rounds.",
            "Total",
            FEWEST,
        ),
    )


def tips(matches: int) -> Study:
    def share(tip: str, bots: tuple[Bot, Bot]) -> Estimate:
        series = Series("underten", {"mode": "match"}, [Entrant(tip, bot) for bot in bots], SEED)
        return series.estimate(list(series.run(matches, partial(Played.share, entrant=0), tip)))

    method = (
        f"A bot that follows the tip played {matches:,} matches, one against one, with the same bot without it."
        " Each deal was played from both seats. A tip that makes no difference would win 50%."
    )
    rows = [(tip, [share(tip, bots)]) for tip, bots in TIPS.items()]
    return Study("What each tip is worth", method, "share", "Tip", ["Matches won"], rows)


def seats(games: int) -> Study:
    columns = [
        regulars(4, "round").by_seat(5 * games, Played.share),
        regulars(4, "match").by_seat(games, Played.share),
    ]
    rows = list(zip(("Opens", "Second", "Third", "Fourth"), zip(*columns, strict=True), strict=True))
    method = f"Four medium bots played {5 * games:,} rounds and {games:,} matches. With no edge, each would win 25%."
    return Study("Wins from each seat", method, "share", "Seat", ["A round", "A match"], rows)
