"""How well the judge tells skill from luck: `python -m benchmarks.judge GAME [--games N] [--seed S]`."""

from argparse import ArgumentParser
from functools import partial
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from play.bots import Bot
from play.bots.worth import best
from play.catalog import CATALOG, UNDERTEN, AnyGame, OpaqueView
from play.measuring.series import Z_95, Entrant, Played, Series, careless

RESAMPLES = 1000


class Game(NamedTuple):
    """The first entrant's."""

    margin: float  # over the average rival, in the judge's points
    lost: float
    luck: float
    decisions: int
    slips: int  # moves that its rival would not have made
    cpu: float
    puzzles: int
    standing: int  # of those, when judged again


def observe(rival: Bot[OpaqueView], rejudge: bool, played: Played) -> Game:
    record, seat = played.record, played.seating.index(0)
    entry, scores, began = CATALOG[record.game], record.result.scores, process_time()
    review = entry.reviewer.review(record, seat, ())
    cpu, stood, slips = process_time() - began, [], 0
    steps = {each.step for each in review.mistakes if each.is_clear and rejudge}
    for step, mover, made, state, _ in entry.reviewer.moves(record, range(len(record.moves))):
        view, moves = entry.engine.view(state, seat), tuple(entry.engine.legal_moves(state, seat))
        slips += mover == seat and made != rival(view, moves, Random(0))
        if step in steps and entry.judge:
            first, again = (entry.judge.worths(view, moves, effort) for effort in (1, 10))
            # Every move that was accepted must still be no mistake, and every other must still lose points.
            same = [
                again[move].lost if first[move].is_a_mistake else not again[move].is_a_mistake
                for move in moves
            ]
            stood.append(all(same) and not first[best(again)].is_a_mistake)
    rivals = (sum(scores) - scores[seat]) / (len(scores) - 1)
    margin = (
        rivals - scores[seat] if record.game == UNDERTEN.slug else scores[seat] - sum(scores) / len(scores)
    )
    return Game(
        margin,
        review.points_lost,
        review.points_of_luck,
        len(review.lost),
        slips,
        cpu,
        len(stood),
        sum(stood),
    )


def played(entry: AnyGame, entrants: list[Entrant], games: int, seed: int, rejudge: bool = False) -> Game:
    """Each field is an array, with a figure for each game. No deal is played twice, so none share luck."""
    options = {**entry.against_bots, **({"mode": "round"} if entry.slug == UNDERTEN.slug else {})}
    found: list[Game] = []
    for seat in range(len(entrants)):
        seated = entrants[-seat:] + entrants[:-seat]
        series = Series(entry.slug, options, seated, seed * len(entrants) + seat, rotating=False)
        found += series.run(games // len(entrants), partial(from_seat, seat, entrants[-1].bot, rejudge))
    return Game(*np.array(found).T)


def from_seat(seat: int, rival: Bot[OpaqueView], rejudge: bool, game: Played) -> Game:
    return observe(rival, rejudge, game._replace(seating=game.seating[-seat:] + game.seating[:-seat]))


def apart(one: float, other: float) -> NDArray[np.float64]:
    """In pooled standard deviations, in each resample of the deals. The resamples are the same every time."""
    pair = np.array([one, other])
    drawn = pair[:, np.random.default_rng(0).integers(pair.shape[1], size=(RESAMPLES, pair.shape[1]))]
    return np.array(np.ptp(drawn.mean(axis=2), axis=0) / np.sqrt(drawn.var(axis=2).mean(axis=0)))


def with_interval(resampled: NDArray[np.float64]) -> str:
    return f"{resampled.mean():.2f} ± {Z_95 * resampled.std():.2f}"


def compare(entry: AnyGame, baseline: str, games: int, seed: int) -> str:
    bot = Entrant(baseline, entry.baselines[baseline])
    steady, sloppy = (played(entry, [each, bot], games, seed) for each in (bot, careless(entry, baseline)))
    both = Game(*np.hstack([np.array(steady), np.array(sloppy)]))
    by_lost, by_margin = apart(steady.lost, sloppy.lost), apart(steady.margin, sloppy.margin)
    _, left, *_ = np.linalg.lstsq(np.c_[both.luck, both.lost, np.ones(2 * games)], np.array(both.margin))
    return (
        f"{entry.slug} {baseline}: lost {np.mean(steady.lost):.1f} and {np.mean(sloppy.lost):.1f},"
        f" apart {with_interval(by_lost)} against {with_interval(by_margin)}"
        f" ({by_lost.mean() / by_margin.mean():.1f}x),"
        f" by slips {with_interval(apart(steady.slips, sloppy.slips))},"
        f" luck {np.mean(both.luck):.2f} ± {Z_95 * np.std(both.luck) / (2 * games) ** 0.5:.2f},"
        f" explained {1 - left[0] / (2 * games) / np.var(both.margin):.0%},"
        f" CPU {np.mean(both.cpu):.2f} s"
    )


def main(game: str, games: int, seed: int) -> None:
    entry = CATALOG[game]
    for baseline in entry.baselines:
        print(compare(entry, baseline, games, seed))
    medium = Entrant("medium", entry.bots["medium"])
    for level in ("easy", "medium"):
        table = [Entrant(level, entry.bots[level]), *[medium] * (entry.usual_seats - 1)]
        found = played(entry, table, games, seed)
        rate = 10 * np.sum(found.lost) / np.sum(found.decisions)
        print(f"{entry.slug} {level}: {rate:.1f} in ten decisions, CPU {np.mean(found.cpu):.2f} s")
    found = played(entry, [careless(entry, "medium"), medium], games // 2, seed, rejudge=True)
    print(f"{entry.slug}: {np.sum(found.standing):.0f} of {np.sum(found.puzzles):.0f} answers stand")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[slug for slug, each in CATALOG.items() if each.judge])
    parser.add_argument("--games", type=int, default=300, help="for each player; a multiple of 4")
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
