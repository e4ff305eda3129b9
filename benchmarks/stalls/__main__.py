"""The worst delay of a move, while the site does something large."""

import asyncio
import gc
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from random import uniform
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.error import HTTPError

from benchmarks.crowds import PACE, allow_many_sockets, connected, seats_of, stocked
from benchmarks.party import Party
from benchmarks.servers import Site
from benchmarks.stalls.events import EVENTS, Place

TABLES = 50
METHOD = f"""\
{TABLES} tables of four people play UnderTen in one process on SQLite, each making a move every {PACE} s.
Delay runs from sending a move until all four have seen it. Another process makes each thing happen.
"""


def stock(site: Site, names: Sequence[str]) -> dict[str, str]:
    """Calls those functions of `stalls.stock`, and gives what each printed."""
    calls = "; ".join(f"print(end='\\0'); stock.{name}()" for name in names)
    done = site.manage("shell", "--no-imports", "-c", f"from benchmarks.stalls import stock; {calls}")
    assert not done.returncode, done.stderr
    return dict(zip(names, map(str.strip, done.stdout.split("\0")[1:]), strict=True))


def happen(name: str, place: Place) -> float:
    """The seconds that it took."""
    began = monotonic()
    EVENTS[name].happen(place)
    return monotonic() - began


def play_again(party: Party) -> None:
    with suppress(HTTPError):  # it can begin before the last of them asks
        for seat in party.seats:
            seat.visitor.press("start")


async def delays_during(event: asyncio.Future[float], parties: Sequence[Party]) -> list[float]:
    delays: list[float] = []

    async def keep_moving(party: Party) -> None:
        await asyncio.wait([event], timeout=uniform(0, PACE))
        while not event.done():
            if party.over:
                await asyncio.to_thread(play_again, party)
            delay = await asyncio.wait_for(party.move(), 60)
            delays.extend(filter(None, [delay]))
            await asyncio.wait([event], timeout=PACE - (delay or 0))

    await asyncio.gather(*map(keep_moving, parties))
    return delays


async def measure(names: Sequence[str], place: Place, parties: Sequence[Party]) -> None:
    # In a process of its own, where it can't hold the GIL while the clients time a move.
    with ProcessPoolExecutor(1, get_context("fork")) as elsewhere:
        elsewhere.submit(int).result()  # forks now, so that it shares no socket
        async with connected(seats_of(parties)):
            for name in names:
                gc.collect()
                event = asyncio.wrap_future(elsewhere.submit(happen, name, place))
                delays = await delays_during(event, parties)
                seconds, worst = await event, max(delays, default=0)
                print(f"{EVENTS[name].words}: {worst:.2f} s ({len(delays):,} moves in {seconds:.1f} s)")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(EVENTS), default=list(EVENTS))
    only = parser.parse_args().only
    names = [name for name in EVENTS if name in only]
    needs = list(dict.fromkeys(need for name in names for need in EVENTS[name].needs.split()))
    allow_many_sockets()
    gc.disable()  # a pause in the clients would be counted as the server's
    print(METHOD)
    with TemporaryDirectory() as folder:
        site = Site(folder, TENS_RATE_LIMITS="off", DJANGO_SETTINGS_MODULE="benchmarks.stalls.settings")
        parties = stocked([site], TABLES, timer=None)
        place = Place(site.url, Path(folder), stock(site, needs))
        with site:
            asyncio.run(measure(names, place, parties))
            assert not site.log.read_text(), site.log.read_text()


if __name__ == "__main__":
    main()
