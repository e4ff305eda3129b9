"""`make bench`: real games over real sockets, and what they cost the server."""

import asyncio
import gc
import json
import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from http.client import HTTPConnection
from random import uniform
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import psutil

from benchmarks.party import Party
from benchmarks.servers import Site

PACE = 1.5  # seconds between a table's moves
IDLE_TABLES, STORED_GAMES, PAGES = 500, 100_000, 3000
METHOD = """\
One `serve` process on SQLite, with every move flushed to disk, and the clients on the same machine.
{tables} tables of four people play UnderTen, each making a move every {pace} s for {seconds} s.
CPU is the server's user and system time, with all that it does in the background, divided by the moves.
Delay runs from sending a move until all four have seen it.
"""


class Load(NamedTuple):
    cpu_ms_per_move: float
    p99_ms: float
    moves: int

    def __str__(self) -> str:
        return f"{self.cpu_ms_per_move:.2f} ms of CPU a move, p99 {self.p99_ms:.1f} ms ({self.moves:,} moves)"


def cpu_ms(site: Site) -> float:
    return 1000 * sum(psutil.Process(site.process.pid).cpu_times()[:2])


def memory_mb(site: Site) -> float:
    return float(psutil.Process(site.process.pid).memory_info().rss / 1e6)


async def load(
    site: Site, playing: Sequence[Party], seconds: float, idle: Sequence[Party] = ()
) -> tuple[Load, float]:
    delays: list[float] = []

    async def play(party: Party) -> None:
        await asyncio.sleep(uniform(0, PACE))
        while monotonic() < until:
            delay = await asyncio.wait_for(party.move(), 60)
            delays.extend(filter(None, [delay]))
            await asyncio.sleep(PACE - (delay or 0))

    async with AsyncExitStack() as stack:
        for party in (*idle, *playing):
            await stack.enter_async_context(party.connected())
        gc.collect()
        gc.disable()  # a pause in the clients would be counted as the server's
        before, until = cpu_ms(site), monotonic() + seconds
        await asyncio.gather(*map(play, playing))
        spent, memory = cpu_ms(site) - before, memory_mb(site)
        gc.enable()
    return Load(spent / len(delays), 1000 * sorted(delays)[int(len(delays) * 0.99)], len(delays)), memory


@contextmanager
def seated(tables: int) -> Iterator[tuple[Site, list[Party]]]:
    with TemporaryDirectory() as folder, Site(folder, TENS_RATE_LIMITS="off") as site:
        yield site, [Party([site.url], timer="60") for _ in range(tables)]
        assert not site.log.read_text(), site.log.read_text()


def stock(site: Site, call: str) -> str:
    site.stop()  # stocking holds SQLite's write lock for longer than the site would wait
    done = site.manage("shell", "--no-imports", "-c", f"from benchmarks import stock; stock.{call}")
    assert not done.returncode, done.stderr
    site.start()
    return done.stdout.strip()


def page_ms(site: Site, path: str) -> float:
    connection, before = HTTPConnection("127.0.0.1", site.port), 0.0
    for number in range(-100, PAGES):
        before = before if number else cpu_ms(site)
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        with connection.getresponse() as response:
            assert response.status == 200, response.read()
            response.read()
    return (cpu_ms(site) - before) / PAGES


def measure(tables: int, seconds: int, peer: str | None) -> Iterator[str]:
    with seated(tables) as (site, parties):
        usual, _ = asyncio.run(load(site, parties, seconds))
    yield f"Moves: {usual}"
    if peer:
        output = subprocess.check_output(["node", "bench.js", str(tables), str(seconds), "disk"], cwd=peer)
        theirs = Load(**json.loads(output.splitlines()[-1]))
        yield f"The peer: {theirs}"
        yield f"  ours is {usual[0] / theirs[0]:.2f}× its CPU, and {usual[1] / theirs[1]:.2f}× its p99"

    with seated(tables) as (site, parties):
        made = stock(site, "late()")
        late, _ = asyncio.run(load(site, parties, seconds))
    yield f"After {made} moves of each match, on average: {late}"
    yield f"  {late[0] / usual[0]:.2f}× the CPU of early moves"

    with seated(0) as (site, _):
        length = stock(site, f"games({STORED_GAMES})")
        idle = [Party([site.url], timer="off") for _ in range(IDLE_TABLES)]
        parties = [Party([site.url], timer="60") for _ in range(tables)]
        crowded, _ = asyncio.run(load(site, parties, seconds, idle))
    yield f"With {4 * IDLE_TABLES:,} idle sockets and {STORED_GAMES:,} games of {length} moves: {crowded}"
    yield f"  {crowded[0] / usual[0]:.2f}× the CPU with none"

    with seated(250) as (site, parties):
        _, memory = asyncio.run(load(site, parties, seconds))
    yield f"Resident memory after playing on 1,000 sockets: {memory:.0f} MB"

    with seated(0) as (site, _), Site(site.log.parent, (sys.executable, "-m", "benchmarks.empty")) as empty:
        page, floor = page_ms(site, "/underten/how-to-play/"), page_ms(empty, "/")
    yield f"A cached rules page, {PAGES:,} times on one connection: {page:.2f} ms of CPU"
    yield f"  {page / floor:.2f}× an empty view in a Django project with no middleware ({floor:.2f} ms)"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--peer", metavar="DIR", help="also run `node bench.js TABLES SECONDS disk` there")
    given = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    print(METHOD.format(tables=given.tables, pace=PACE, seconds=given.seconds))
    for line in measure(given.tables, given.seconds, given.peer):
        print(line, flush=True)
