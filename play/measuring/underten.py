"""What UnderTen's strategy page measures, and its coach's odds."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from play.bots import Bot
from play.bots.underten import BASELINES, LEVELS, mistakes
from play.bots.underten.reading import read
from play.bots.underten.simple import medium, shortest_rival
from play.coach.underten import chance_beaten
from play.coach.wording import as_said
from play.engine import underten
from play.engine.record import replay
from play.engine.underten import View
from play.measuring.odds import Forecast
from play.measuring.series import Entrant, Estimate, Played, Series
from play.measuring.study import SEED, Study

TOTALS = range(1, underten.DECLARE_AT_MOST + 1)
TABLE_SIZES = (2, 3, 4, 6)
FEWEST = ("1", "2", "3", "4 or more")
# Each tip, a bot that follows it, and the same bot without it.
TIPS: dict[str, tuple[Bot[View], Bot[View]]] = {
    "Throw a set all at once": (medium, mistakes.throwing_singly),
    "Throw high cards first": (medium, mistakes.throwing_anything),
    "Take a discard that matches": (medium, mistakes.ignoring_matches),
    "Take an ace, two or three": (medium, mistakes.ignoring_low_cards),
    "Declare on 3 or less, not on 9": (BASELINES["careful"], BASELINES["eager"]),
    "Count rivals’ cards before declaring": (medium, BASELINES["careful"]),
    "Keep back what the next player took": (mistakes.watching_the_pile, medium),
    "Hold a pair for a third": (mistakes.holding_pairs, medium),
}


class Chance(NamedTuple):
    """A turn on which a player could have declared."""

    total: int
    fewest: str  # cards in a rival's hand
    beaten: bool


def studies(games: int) -> Iterator[tuple[str, Study]]:
    yield from declarations(5 * games)
    yield "underten-tips", tips(games)
    yield "underten-seats", seats(games)


def same_bots(bot: str, players: int, mode: str) -> Series:
    entrant = Entrant(bot, (LEVELS | BASELINES)[bot])
    return Series("underten", {"mode": mode}, [entrant] * players, SEED, rotating=False)


def could_declare(played: Played) -> Iterator[tuple[View, bool]]:
    """Each time that the mover could: their view, and whether they would have been beaten."""
    record = played.record
    first = underten.start(len(record.players), record.options, record.seed)
    for state in replay(underten, first, record.moves):
        seat = state.public.mover
        if underten.DECLARE in underten.legal_moves(state, seat):
            yield underten.view(state, seat), underten.show_down(state, seat).public.sheet[-1].beaten


def chances_to_declare(played: Played) -> list[Chance]:
    return [
        Chance(
            underten.total(view.hand),
            FEWEST[min(max(view.hand_sizes[shortest_rival(view)], 1), 4) - 1],
            beaten,
        )
        for view, beaten in could_declare(played)
    ]


def forecasts(played: Played) -> list[Forecast]:
    """How often the coach would have said that a declaration is beaten. Of an empty hand it says nothing."""
    rng = Random(played.record.seed)  # In the arena, a player's name is its level.
    return [
        Forecast(as_said(chance_beaten(view, read(view), rng, played.record.players)), beaten)
        for view, beaten in could_declare(played)
        if view.hand
    ]


def declarations(rounds: int) -> Iterator[tuple[str, Study]]:
    def chances(bot: str, players: int) -> list[Chance]:
        games = same_bots(bot, players, "round").run(rounds, chances_to_declare, f"{players} {bot} declare")
        return [chance for game in games for chance in game]

    regular = {str(players): chances("medium", players) for players in TABLE_SIZES}
    eager = {str(players): chances("eager", players) for players in TABLE_SIZES}
    by_cards = {cards: [each for each in regular["4"] if each.fewest == cards] for cards in FEWEST}
    played = f"played {rounds:,} rounds"
    method = f"Medium bots {played} at each size of table."
    yield "underten-beaten", beaten(regular, "by the number of players", method)
    method = f"Bots that declare on 9 {played} at each size of table."
    yield "underten-beaten-eager", beaten(eager, "among hasty players, by their number", method)
    method = f"Four medium bots {played}."
    yield "underten-beaten-by-cards", beaten(by_cards, "by the cards in the shortest rival hand", method)


def beaten(columns: dict[str, list[Chance]], split: str, games: str) -> Study:
    def share(column: list[Chance], total: int) -> Estimate | None:
        cases = [each.beaten for each in column if each.total == total]
        return Estimate(sum(cases) / len(cases), None) if len(cases) >= 100 else None

    rows = [(str(total), [share(column, total) for column in columns.values()]) for total in TOTALS]
    method = f"{games} Whenever one could declare, we looked at the other hands. A dash: under 100 cases."
    return Study(f"How often a declaration is beaten, {split}", method, "share", "Total", [*columns], rows)


def tips(matches: int) -> Study:
    def share(tip: str, bots: tuple[Bot[View], Bot[View]]) -> Estimate:
        entrants = [Entrant(tip, bot) for bot in bots]
        series = Series("underten", {"mode": "match"}, entrants, SEED)
        return series.average(matches, partial(Played.share, entrant=0), tip)

    method = (
        f"A bot that follows the tip played {matches:,} matches against the same bot without it."
        " Each deal was played from both seats. A tip that makes no difference would win 50%."
    )
    rows = [(tip, [share(tip, bots)]) for tip, bots in TIPS.items()]
    return Study("What each tip is worth", method, "share", "Tip", ["Matches won"], rows)


def seats(games: int) -> Study:
    columns = [
        same_bots("medium", 4, "round").by_seat(5 * games, Played.share),
        same_bots("medium", 4, "match").by_seat(games, Played.share),
    ]
    rows = list(zip(("Opens", "Second", "Third", "Fourth"), zip(*columns, strict=True), strict=True))
    method = f"Four medium bots played {5 * games:,} rounds and {games:,} matches. An even share is 25%."
    return Study("Wins from each seat", method, "share", "Seat", ["A round", "A match"], rows)
