"""`python -m benchmarks.addresses`: the server's CPU for every address and form."""

import json
import shutil
import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.addresses.client import Client
from benchmarks.addresses.journey import MOST_VIEWS, MOVE_BY_SOCKET, MOVES_BY_POST, ONCE, PARTS, Step
from benchmarks.crowds import stock
from benchmarks.servers import Site

GAMES_FOR_A_GUEST = 5
MOST_GROWTH, MOST_BY_POST = 1.2, 2.5
EMPTY_VIEW = Step("GET", "/", who="stranger")
METHOD = """\
Each request goes in turn to a new site, one with {games:,} games and {guests:,} guests, and an empty view.
A figure is the median of {rounds} rounds, after one to warm up, of all the CPU that the serving process uses
until it is quiet again. Worker processes are left out. Moves are made where four people have sockets open.
"""

Casts = dict[str, list[dict[str, Any]]]  # by game, one for each round


class Sample(NamedTuple):
    """Milliseconds of CPU."""

    new: float
    large: float
    empty: float


class Line(NamedTuple):
    step: Step
    game: str
    ms: float  # on the new site
    views: float
    growth: float

    @classmethod
    def of(cls, step: Step, game: str, samples: Sequence[Sample]) -> "Line":
        """Ratios are taken within a turn, since the machine's own speed drifts."""
        views, growth = zip(
            *((each.new / each.empty, each.large / each.new) for each in samples), strict=True
        )
        return cls(step, game, median(each.new for each in samples), median(views), median(growth))

    @property
    def label(self) -> str:
        return self.step.label + ("" if self.step.games == ONCE else f", {self.game}")


@contextmanager
def sites(games: int, rounds: int, seed: int) -> Iterator[tuple[list[Site], Casts]]:
    """The large site is a copy of the new one, so the journeys' own people and games are the same at both."""
    with TemporaryDirectory() as folder:
        new, large = (Site(Path(folder, name), TENS_RATE_LIMITS="off") for name in ("new", "large"))
        casts = json.loads(stock(new, f"stock({rounds + 1}, {seed})", "benchmarks.addresses.scenes"))
        shutil.copytree(new.log.parent, large.log.parent)
        stock(large, f"stock({games}, {games // GAMES_FOR_A_GUEST}, {seed})", "benchmarks.addresses.crowd")
        with new, large, Site(folder, (sys.executable, "-m", "benchmarks.empty")) as empty:
            try:
                yield [new, large, empty], casts
            finally:
                assert not (errors := new.log.read_text() + large.log.read_text()), errors


def measure(served: Sequence[Site], casts: Casts, rounds: int, steps: Sequence[Step]) -> list[Line]:
    samples: defaultdict[tuple[Step, str], list[Sample]] = defaultdict(list)
    for number in range(rounds + 1):
        for game in casts:
            clients = new, large, empty = [Client(site, game, casts[game][number], number) for site in served]
            for step in (each for each in steps if game in each.games):
                # Whichever goes second finds the machine's caches warmer, so they swap.
                ms = {each: each.take(step) for each in ((new, large) if number % 2 else (large, new))}
                sample = Sample(ms[new], ms[large], empty.take(EMPTY_VIEW))
                if number and step.timed:
                    samples[step._replace(who="", fields=""), game].append(sample)
            for client in clients:
                client.close()
            for client in clients:
                client.meter.wait_for_rest()
    lines = [Line.of(*key, found) for key, found in samples.items()]
    order = [step.label for step in steps]
    return sorted(lines, key=lambda line: order.index(line.step.label))


def needed_for(wanted: Sequence[str]) -> list[Step]:
    """The parts of the journey in which any of those words comes, since a step needs those before it."""
    return [step for part in PARTS if any(is_wanted(each, wanted) for each in part) for step in part]


def is_wanted(step: Step, wanted: Sequence[str]) -> bool:
    return any(word in step.label for word in wanted)


def summarise(lines: Sequence[Line]) -> None:
    for must, most in MOST_VIEWS.items():
        judge(must, {line.label: line.views for line in lines if line.step.must == must}, most, " views")
    judge(
        "On the large site", {line.label: line.growth for line in lines if line.step.must}, MOST_GROWTH, "×"
    )
    by_socket = {line.game: line.views for line in lines if line.step.label == MOVE_BY_SOCKET.label}
    posts = [line for line in lines if line.step.label in [each.label for each in MOVES_BY_POST]]
    ratios = {line.label: line.views / by_socket[line.game] for line in posts}
    judge("A move by POST, against one by socket", ratios, MOST_BY_POST, "×")


def judge(must: str, figures: dict[str, float], most: float, unit: str) -> None:
    if figures:
        worst_first = sorted(figures, key=lambda label: -figures[label])
        over = [label for label in worst_first if figures[label] > most]
        print(f"{must}, at most {most}{unit}: {len(figures) - len(over)} of {len(figures)} are. The worst:")
        for label in over or worst_first[:1]:
            print(f"  {figures[label]:5.2f}{unit}  {label}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", default=[""], metavar="TEXT", help="such as /me/ or 'POST /play'"
    )
    parser.add_argument("--quick", action="store_true", help="3 rounds, and a twentieth of the games")
    parser.add_argument("--seed", type=int, default=1, help="for other deals, and another crowd")
    parser.add_argument("--rounds", type=int, help="more than the usual 10 steady a figure on a busy machine")
    given = parser.parse_args()
    games, rounds = 5000 if given.quick else 100_000, given.rounds or (3 if given.quick else 10)
    if not (steps := needed_for(given.only)):
        parser.error("no address has that text")
    print(METHOD.format(games=games, guests=games // GAMES_FOR_A_GUEST, rounds=rounds))
    with sites(games, rounds, given.seed) as (served, casts):
        lines = measure(served, casts, rounds, steps)
    print("    ms  views  large")
    for line in lines:
        if is_wanted(line.step, given.only):
            print(f"{line.ms:6.1f} {line.views:6.1f} {line.growth:5.2f}×  {line.label}")
    print(f"\nAn empty view: {median(line.ms / line.views for line in lines):.2f} ms")
    print(f"The large site, at the median of all lines: {median(line.growth for line in lines):.2f}×")
    summarise(lines)


if __name__ == "__main__":
    main()
