"""`make faults`: breaks the servers under load, then audits every game."""

import asyncio
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from random import uniform
from signal import SIGKILL, SIGTERM
from tempfile import TemporaryDirectory
from time import sleep

from benchmarks.audit import discrepancies
from benchmarks.crowds import allow_many_sockets, connected, seated, seats_of, stocked
from benchmarks.party import Party
from benchmarks.servers import ROOT, Missing, Postgres, Redis, Server, Site

PACE = 0.25  # seconds between a table's moves
TIME_TO_FINISH = 180
CROWD = 1000  # pages


@contextmanager
def cluster() -> Iterator[tuple[list[Site], Postgres, Redis]]:
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TENS_RATE_LIMITS": "off"}
        yield [stack.enter_context(Site(folder, (), ROOT, **settings)) for _ in range(2)], postgres, redis


def outage(server: Server, seconds: float = 0, times: int = 1) -> Callable[[], None]:
    def cause() -> None:
        for _ in range(times):
            sleep(uniform(0.5, 2))
            server.stop()
            sleep(seconds)
            server.start()

    return cause


async def survive(parties: Sequence[Party], fault: Callable[[], None], pace: float = PACE) -> list[str]:
    """Plays every game to its end, with the fault in the middle, and lists all that went wrong."""
    trouble = asyncio.create_task(asyncio.to_thread(fault))

    async def play(party: Party) -> list[str]:
        async with party.connected():
            while not (party.over or trouble.done()):
                await party.try_to_move()
                await asyncio.sleep(pace)
            try:
                await asyncio.wait_for(party.finish(), TIME_TO_FINISH)
            except TimeoutError:
                return [f"{party.code}: the game did not finish"]
        await trouble
        return [
            f"{party.code}: {each}" for each in discrepancies(party, await asyncio.to_thread(party.record))
        ]

    return [problem for problems in await asyncio.gather(*map(play, parties)) for problem in problems]


def trial(
    name: str, sites: Sequence[Site], fault: Callable[[], None], tables: int, crowd: Sequence[Party] = ()
) -> bool:
    """The crowd's pages are open and make no move. Each must get its table back."""

    async def run() -> tuple[list[Party], list[str]]:
        async with connected(pages := seats_of(crowd)):
            parties = await asyncio.to_thread(stocked, sites, tables, timer=20)
            problems = await survive(parties, fault)
            return parties, problems + [
                f"{page.visitor.code}: never came back" for page in pages if not page.greeted
            ]

    parties, problems = asyncio.run(run())
    moves = sum(len(party.accepted) for party in parties)
    pushes = sum(len(seat.pushes) - 1 for party in parties for seat in party.seats)
    print(f"{name}: {tables} games, {moves:,} moves, {pushes:,} pushes, {len(problems)} problems", flush=True)
    for problem in problems:
        print(f"  {problem}")
    return not problems


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=25)
    tables = parser.parse_args().tables
    allow_many_sockets()
    with seated(0) as (sites, _):
        held = trial("The only process killed 20 times", sites, outage(sites[0], times=20), tables)
    for name, signal in (("killed", SIGKILL), ("stopped by SIGTERM", SIGTERM)):
        with seated(CROWD // 4 - tables, timer=None, limits="on") as (sites, crowd):
            sites[0].stop_signal = signal
            held &= trial(
                f"The process {name}, with {CROWD:,} pages open", sites, outage(sites[0]), tables, crowd
            )
    with cluster() as (sites, postgres, redis):
        faults = {
            "One of two processes killed, for 25 s": outage(sites[0], 25),
            "Redis stopped for 10 s": outage(redis, 10),
            "PostgreSQL stopped for 25 s, longer than the move timer": outage(postgres, 25),
        }
        for name, fault in faults.items():
            held &= trial(name, sites, fault, tables)
    return held


if __name__ == "__main__":
    try:
        sys.exit(not main())
    except Missing as error:
        sys.exit(str(error))
