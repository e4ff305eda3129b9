"""`python -m benchmarks.memory`: the server's resident memory, as new guests play many short games.

Nine in ten are solitaires that are stopped at once. The rest are rounds of the other games, for two.
"""

import asyncio
import json
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.crowds import connected, memory_mb
from benchmarks.party import Party, Seat
from benchmarks.servers import Site
from benchmarks.visitor import Visitor

AT_ONCE, READINGS = 8, 10
SOLITAIRE = "tens-solitaire"
MIX = ["underten", "chinese-ten", *[SOLITAIRE] * 18]


async def play_round(site: Site, game: str) -> None:
    options = {"mode": "round"} if game == "underten" else {}
    party = await asyncio.to_thread(Party, [site.url], game, 2, None, **options)
    async with party.connected():
        await party.finish()


async def stop_solitaire(site: Site, game: str) -> None:
    seat = Seat(guest := Visitor(site.url, "Ann"), [site.url], asyncio.Event())
    await asyncio.to_thread(guest.fetch, f"/play/{game}/bots/?alone", {})
    async with connected([seat]):
        assert seat.socket
        await seat.socket.send(json.dumps({"turn": seat.latest.turn, "move": "stop"}))
        while seat.latest.stage != "over":
            seat.heard.clear()
            await seat.heard.wait()


async def play(site: Site, games: Iterator[str]) -> None:
    async def one_after_another() -> None:
        for game in games:
            play_one = stop_solitaire if game == SOLITAIRE else play_round
            await asyncio.wait_for(play_one(site, game), 120)

    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    step, games = parser.parse_args().games // READINGS, cycle(MIX)
    with TemporaryDirectory() as folder, Site(folder, TENS_RATE_LIMITS="off") as site:
        began = monotonic()
        print(f"At the start: {memory_mb(site):.0f} MB")
        for reading in range(1, READINGS + 1):
            asyncio.run(play(site, islice(games, step)))
            print(
                f"After {reading * step:,} games, and {monotonic() - began:.0f} s: {memory_mb(site):.0f} MB"
            )
        assert not site.log.read_text(), site.log.read_text()


if __name__ == "__main__":
    main()
