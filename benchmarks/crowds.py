"""Sites with many tables, and what their processes spend."""

import asyncio
import gc
import json
import resource
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from random import uniform
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import psutil

from benchmarks.party import Party, Seat
from benchmarks.servers import ROOT, Postgres, Redis, Site

PACE = 1.5  # seconds between a table's moves


class Load(NamedTuple):
    cpu_ms_per_move: float
    p99_ms: float
    moves: int

    def __str__(self) -> str:
        return f"{self.cpu_ms_per_move:.2f} ms of CPU a move, p99 {self.p99_ms:.1f} ms ({self.moves:,} moves)"


def cpu_ms(*sites: Site) -> float:
    return 1000 * sum(sum(psutil.Process(site.process.pid).cpu_times()[:2]) for site in sites)


def memory_mb(site: Site) -> float:
    return float(psutil.Process(site.process.pid).memory_info().rss / 1e6)


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16384), most))


def stock(site: Site, call: str, module: str = "benchmarks.stock") -> str:
    code = f"from play.common.startup import prepare; prepare(); import {module}; {module}.{call}"
    done = site.manage("shell", "--no-imports", "-c", code)
    assert not done.returncode, done.stderr
    return done.stdout.strip()


def stocked(sites: Sequence[Site], tables: int, timer: int | None, mode: str = "match") -> list[Party]:
    rooms = json.loads(stock(sites[0], f"tables({tables}, {timer}, {mode!r})"))
    return [Party([site.url for site in sites], stocked=room) for room in rooms]


@contextmanager
def seated(
    tables: int,
    processes: int = 1,
    timer: int | None = 60,
    mode: str = "match",
    limits: str = "off",
    then: str = "",
) -> Iterator[tuple[list[Site], list[Party]]]:
    """One process on SQLite, or more on PostgreSQL and Redis. `then` is one more call to `stock`."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {"TENS_RATE_LIMITS": limits}
        if processes > 1:
            settings |= {
                "DATABASE_URL": stack.enter_context(Postgres()).url,
                "REDIS_URL": stack.enter_context(Redis()).url,
            }
        sites = [Site(folder, (), ROOT, **settings) for _ in range(processes)]
        parties = stocked(sites, tables, timer, mode)
        if then:
            print(f"  ({stock(sites[0], then)})")
        for site in sites:
            stack.enter_context(site)
        yield sites, parties
        for site in sites:
            assert not site.log.read_text(), site.log.read_text()


def seats_of(parties: Sequence[Party]) -> list[Seat]:
    return [seat for party in parties for seat in party.seats]


async def until(seats: Sequence[Seat], greeted: bool = True) -> None:
    while any(seat.greeted != greeted for seat in seats):  # noqa: ASYNC110 (thousands of seats, and no one event)
        await asyncio.sleep(0.05)


@asynccontextmanager
async def connected(seats: Sequence[Seat]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(seat.listen()) for seat in seats]
    try:
        await asyncio.wait_for(until(seats), 300)
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def play(sites: Sequence[Site], parties: Sequence[Party], seconds: float, pace: float = PACE) -> Load:
    delays: list[float] = []

    async def keep_moving(party: Party) -> None:
        await asyncio.sleep(uniform(0, pace))
        while monotonic() < end and not party.over:
            delay = await asyncio.wait_for(party.move(), 60)
            delays.extend(filter(None, [delay]))
            await asyncio.sleep(min(pace - (delay or 0), end - monotonic()))

    gc.collect()
    gc.disable()  # a pause in the clients would be counted as the server's
    before, end = cpu_ms(*sites), monotonic() + seconds
    await asyncio.gather(*map(keep_moving, parties))
    spent = cpu_ms(*sites) - before
    gc.enable()
    return Load(spent / len(delays), 1000 * sorted(delays)[int(len(delays) * 0.99)], len(delays))


async def restart(site: Site, parties: Sequence[Party]) -> tuple[float, float]:
    """Kills and starts the process. The seconds until every page has its table, and the CPU for each."""
    began, seats = monotonic(), seats_of(parties)
    await asyncio.to_thread(site.stop)
    await until(seats, greeted=False)
    await asyncio.to_thread(site.start)
    before = cpu_ms(site)
    await asyncio.wait_for(until(seats), 300)
    return monotonic() - began, (cpu_ms(site) - before) / len(seats)
