"""A series of games between bots, and what can be said of its results."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from multiprocessing import Pool
from random import Random
from signal import SIG_IGN, SIGINT, signal
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

from play.bots import Bot
from play.catalog import CATALOG, AnyGame, OpaqueView
from play.engine.cards import commitment, digest
from play.engine.game import Move, Options, begin, in_force
from play.engine.record import Record, format_of

T = TypeVar("T")
Z_95 = 1.96


class Entrant(NamedTuple):
    name: str
    bot: Bot[Any]  # one of the catalog's, or a study's own


def careless(entry: AnyGame, name: str) -> Entrant:
    """That bot or baseline, with a quarter of its moves made at random."""
    return Entrant(f"careless {name}", partial(sometimes_at_random, {**entry.bots, **entry.baselines}[name]))


def sometimes_at_random(bot: Bot[OpaqueView], view: OpaqueView, moves: Sequence[Move], rng: Random) -> Move:
    return rng.choice(moves) if rng.random() < 1 / 4 else bot(view, moves, rng)


class Played(NamedTuple):
    seating: tuple[int, ...]  # which entrant is in each seat
    record: Record
    slowest: tuple[float, ...]  # each entrant's longest thought, in seconds of CPU

    def share(self, entrant: int) -> float:
        winners = self.record.result.winners
        return (self.seating.index(entrant) in winners) / max(1, len(winners))

    def score(self, entrant: int) -> int:
        return self.record.result.scores[self.seating.index(entrant)]


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # of its 95% interval; one deal gives none

    def written(self, form: str) -> str:
        return f"{self.mean:{form}}" + ("" if self.margin is None else f" ± {self.margin:{form}}")


class Series(NamedTuple):
    game: str
    options: Options
    entrants: Sequence[Entrant]
    seed: int
    rotating: bool = True  # each deal is played once in every rotation of the seating, so most luck cancels

    @property
    def rotations(self) -> int:
        return len(self.entrants) if self.rotating else 1

    def play(self, number: int) -> Played:
        engine, size = CATALOG[self.game].engine, len(self.entrants)
        deal, turned = divmod(number, self.rotations)
        seating = tuple((seat - turned) % size for seat in range(size))
        seed, rng = digest(f"arena:{self.seed}:{deal}"), Random(f"bots:{self.seed}:{number}")
        state, seats = begin(engine, size, self.options, seed), cycle(enumerate(seating))
        moves, slowest = [], [0.0] * size
        while not (result := engine.result(state)):
            seat, entrant = next(seats)
            if engine.pace(state, seat):
                began = process_time()
                move = self.entrants[entrant].bot(
                    engine.view(state, seat), engine.legal_moves(state, seat), rng
                )
                slowest[entrant] = max(slowest[entrant], process_time() - began)
                state = engine.apply(state, seat, move)
                moves.append((seat, str(move)))
        names = tuple(self.entrants[entrant].name for entrant in seating)
        version, options = format_of(engine, size, self.options), in_force(engine, size, self.options)
        record = Record(version, self.game, options, names, commitment(seed), seed, tuple(moves), result)
        return Played(seating, record, tuple(slowest))

    def run(self, games: int, observe: Callable[[Played], T], label: str = "") -> Iterator[T]:
        """What `observe` makes of each game, in order."""
        with Pool(initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
            results = pool.imap(partial(observed, self, observe), range(games), chunksize=1 + games // 500)
            yield from tqdm(results, label, games, leave=False, unit="game", mininterval=1)

    def average(self, games: int, figure: Callable[[Played], float], label: str) -> Estimate:
        return self.estimate(list(self.run(games, figure, label)))

    def by_seat(self, games: int, figure: Callable[[Played, int], float]) -> list[Estimate]:
        results = self.run(games, whole, "seats")
        rows = [[figure(played, entrant) for entrant in played.seating] for played in results]
        return [self.estimate(column) for column in zip(*rows, strict=True)]

    def estimate(self, values: Sequence[float]) -> Estimate:
        """The games of one deal share their luck, so it is deals that count as samples."""
        deals = [
            fmean(values[first : first + self.rotations]) for first in range(0, len(values), self.rotations)
        ]
        margin = Z_95 * stdev(deals) / len(deals) ** 0.5 if len(deals) > 1 else None
        return Estimate(fmean(values), margin)


def observed(series: Series, observe: Callable[[Played], T], number: int) -> T:
    return observe(series.play(number))


def whole(played: Played) -> Played:
    return played
