"""`make bench`: real games over real sockets, and what they cost the server."""

import asyncio
import json
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from itertools import cycle
from statistics import median
from time import sleep
from typing import Any, NamedTuple

from benchmarks.crowds import (
    PACE,
    Load,
    allow_many_sockets,
    connected,
    cpu_ms,
    memory_mb,
    play,
    restart,
    seated,
    seats_of,
)
from benchmarks.party import CountingConnection, Party, Seat
from benchmarks.servers import Site
from benchmarks.visitor import Visitor

IDLE_TABLES, STORED_GAMES, PAGES, WATCHED_TABLES, SPECTATORS, ROUNDS = 500, 100_000, 3000, 10, 100, 20
TURNS = 5
METHOD = """\
Every move is flushed to disk, and the clients are on the same machine. They keep their lines as pages do.
{tables} tables of four people play UnderTen, each making a move every {pace} s for {seconds} s.
CPU is the site's user and system time, with all that it does in the background, divided by the moves.
Two sites that run side by side have half of the tables each.
Delay runs from sending a move until all four have seen it. Sockets are compressed unless it says otherwise.
"""


class Crowd(NamedTuple):
    sites: Sequence[Site]
    playing: Sequence[Party]
    others: Sequence[Seat] = ()  # pages that are open, and make no move


@dataclass
class Bench:
    """Each method that is named in `PARTS` prints some lines."""

    tables: int
    seconds: int
    peer: str | None

    def loads(self, *crowds: Crowd, pace: float = PACE) -> list[Load]:
        async def run() -> list[Load]:
            seats = [seat for crowd in crowds for seat in (*crowd.others, *seats_of(crowd.playing))]
            async with connected(seats):
                games = (play(crowd.sites, crowd.playing, self.seconds, pace) for crowd in crowds)
                return await asyncio.gather(*games)

        return asyncio.run(run())

    def compare(self, crowds: Mapping[str, Crowd], pace: float = PACE) -> None:
        """Two sites at once, since the machine's own speed drifts by more than they differ."""
        first, second = loads = self.loads(*crowds.values(), pace=pace)
        for name, load in zip(crowds, loads, strict=True):
            print(f"{name}: {load}")
        print(f"  side by side, that is {second.cpu_ms_per_move / first.cpu_ms_per_move:.2f}× the CPU")

    @contextmanager
    def half_crowd(self, idle_tables: int = 0, **seating: Any) -> Iterator[Crowd]:
        """Half of the tables, for one side of a comparison."""
        with seated(idle_tables + self.tables // 2, **seating) as (sites, parties):
            yield Crowd(sites, parties[idle_tables:], seats_of(parties[:idle_tables]))

    @cached_property
    def usual(self) -> Load:
        with seated(self.tables) as (sites, parties):
            (usual,) = self.loads(Crowd(sites, parties))
        print(f"Moves, in one process on SQLite: {usual}")
        return usual

    def moves(self) -> None:
        """It takes turns with the peer, since the machine's own speed drifts."""
        ratios = []
        for _turn in range(TURNS if self.peer else 1):
            with seated(self.tables) as (sites, parties):
                for seat in seats_of(parties):
                    seat.compression = None
                (plain,) = self.loads(Crowd(sites, parties))
            print(f"Moves, uncompressed: {plain}")
            if self.peer:
                command = ["node", "bench.js", str(self.tables), str(self.seconds), "disk"]
                theirs = Load(**json.loads(subprocess.check_output(command, cwd=self.peer).splitlines()[-1]))
                print(f"The peer: {theirs}")
                ratios.append((plain[0] / theirs[0], plain[1] / theirs[1]))
        if ratios:
            cpu, delay = map(median, zip(*ratios, strict=True))
            print(f"  at the median of {TURNS} turns, ours is {cpu:.2f}× its CPU, and {delay:.2f}× its p99")

    def compression(self) -> None:
        with self.half_crowd() as plain, self.half_crowd() as compressed:
            for seat in seats_of(plain.playing):
                seat.compression = None
            self.compare({"Uncompressed": plain, "Compressed": compressed})

    def languages(self) -> None:
        with self.half_crowd() as english, self.half_crowd() as mixed:
            for seat, code in zip(seats_of(mixed.playing), cycle(["en", "zh-hant", "zh-hans"]), strict=False):
                seat.query += f"&lang={code}"
            self.compare({"In English": english, "With three languages at each table": mixed})

    def tips(self) -> None:
        with self.half_crowd() as without, self.half_crowd() as taught:
            for seat in seats_of(taught.playing):
                seat.query += "&lessons"
            self.compare({"Without tips": without, "With the tips of a first game": taught})

    def processes(self) -> None:
        for spread, routing in ((True, "spread over them all"), (False, "sent to one of them")):
            before = self.usual
            for count, against in ((2, "one on SQLite"), (4, "two")):
                with seated(self.tables, count) as (sites, parties):
                    for party, site in zip([] if spread else parties, cycle(sites), strict=False):
                        for seat in party.seats:
                            seat.urls = [site.url]
                    (load,) = self.loads(Crowd(sites, parties))
                print(f"{count} processes on PostgreSQL and Redis, with each table {routing}: {load}")
                print(f"  {load[0] / before[0]:.2f}× the CPU of {against}")
                before = load

    def spectators(self) -> None:
        with seated(WATCHED_TABLES) as alone, seated(WATCHED_TABLES) as (sites, parties):
            watching = [spectator(sites[0], party.code) for party in parties for _ in range(SPECTATORS)]
            crowds = {
                f"{WATCHED_TABLES} tables that move every 0.5 s": Crowd(*alone),
                f"With {SPECTATORS} spectators each": Crowd(sites, parties, watching),
            }
            self.compare(crowds, pace=0.5)

    def bytes(self) -> None:
        async def rounds(parties: Sequence[Party]) -> list[int]:
            async with connected(seats := seats_of(parties)):
                for party in parties:
                    await party.finish()
            return [seat.socket.received for seat in seats if isinstance(seat.socket, CountingConnection)]

        with seated(ROUNDS, mode="round") as (_, parties):
            sent = asyncio.run(rounds(parties))
        moves = sum(len(party.accepted) for party in parties) / ROUNDS
        print(f"Sent to one player in a round of {moves:.0f} moves: {sum(sent) / len(sent) / 1000:.1f} KB")

    def thousand(self) -> None:
        async def run(site: Site, parties: Sequence[Party]) -> None:
            async with connected(seats_of(parties)):
                await asyncio.sleep(Seat.QUIET)
                before = cpu_ms(site)
                await asyncio.sleep(self.seconds)
                share = (cpu_ms(site) - before) / (1000 * self.seconds)
                print(f"1,000 open pages where nobody moves: {share:.1%} of a core")
                await play([site], parties, self.seconds)
                print(f"  resident memory, after they have played: {memory_mb(site):.0f} MB")

        with seated(250, timer=None) as (sites, parties):
            asyncio.run(run(sites[0], parties))

    def restarts(self) -> None:
        async def run(site: Site, parties: Sequence[Party]) -> tuple[float, float]:
            async with connected(seats_of(parties)):
                return await restart(site, parties)

        for pages, limits in ((1000, "off"), (3000, "on")):
            with seated(pages // 4, timer=None, limits=limits) as (sites, parties):
                seconds, each = asyncio.run(run(sites[0], parties))
            print(f"A restart with {pages:,} pages, limits {limits}: all are back in {seconds:.1f} s")
            print(f"  {each:.1f} ms of CPU for each")

    def late(self) -> None:
        with self.half_crowd() as early, self.half_crowd(then="late()") as late:
            self.compare({"Early in each match": early, "Late in each match": late})

    def stored(self) -> None:
        with (
            self.half_crowd(timer=None) as new,
            self.half_crowd(IDLE_TABLES, timer=None, then=f"games({STORED_GAMES})") as old,
        ):
            sleep(60)  # each table with no clock changes once by itself, when it has waited a minute
            crowded = f"With {4 * IDLE_TABLES:,} idle pages and {STORED_GAMES:,} stored games"
            self.compare({"A new site": new, crowded: old})

    def waiting(self) -> None:
        with (
            self.half_crowd(timer=None) as new,
            self.half_crowd(timer=None, then=f"waiting({STORED_GAMES})") as old,
        ):
            self.compare({"A new site": new, f"With {STORED_GAMES:,} games that wait": old})
            sleep(5)  # for the players' pages to be noted as gone
            before = [cpu_ms(*crowd.sites) for crowd in (new, old)]
            sleep(self.seconds)
            for crowd, start in zip((new, old), before, strict=True):
                print(f"  idle: {(cpu_ms(*crowd.sites) - start) / (1000 * self.seconds):.1%} of a core")

    def pages(self) -> None:
        with (
            seated(0) as ((site,), _),
            Site(site.log.parent, (sys.executable, "-m", "benchmarks.empty")) as empty,
        ):
            page, floor = page_ms(site, "/underten/how-to-play/"), page_ms(empty, "/")
        print(f"A cached rules page, {PAGES:,} times on one connection: {page:.2f} ms of CPU")
        print(f"  {page / floor:.2f}× an empty view in a Django project with no middleware ({floor:.2f} ms)")


PARTS = [
    "moves",
    "compression",
    "languages",
    "tips",
    "processes",
    "spectators",
    "bytes",
    "thousand",
    "restarts",
    "late",
    "stored",
    "waiting",
    "pages",
]


def spectator(site: Site, code: str) -> Seat:
    visitor = Visitor(site.url, "")
    visitor.resume(code)
    return Seat(visitor, [site.url], asyncio.Event())


def page_ms(site: Site, path: str) -> float:
    connection, before = HTTPConnection("127.0.0.1", site.port), 0.0
    for number in range(-100, PAGES):
        before = before if number else cpu_ms(site)
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        with connection.getresponse() as response:
            assert response.status == 200, response.read()
            response.read()
    return (cpu_ms(site) - before) / PAGES


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--peer", metavar="DIR", help="also run `node bench.js TABLES SECONDS disk` there")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    allow_many_sockets()
    print(METHOD.format(tables=given.tables, pace=PACE, seconds=given.seconds))
    bench = Bench(given.tables, given.seconds, given.peer)
    for part in given.only:
        getattr(bench, part)()
