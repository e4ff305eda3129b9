"""People at one table, playing over real sockets by what the HTML offers them."""

import asyncio
import html
import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from http.client import HTTPException
from itertools import cycle
from random import Random
from time import perf_counter
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.visitor import Visitor


class Push(NamedTuple):
    version: int = 0
    stage: str = ""
    news: str = ""
    notice: str = ""
    turn: str = ""
    moves: Sequence[str] = ()
    interlude: bool = False

    @classmethod
    def read(cls, text: str) -> "Push":
        def first(pattern: str) -> str:
            return html.unescape(found[1]) if (found := re.search(pattern, text)) else ""

        turn = first('name="turn" value="(.*?)"')
        moves: list[str] = []
        if turn:
            throws = [f"throw {cards}" for cards in json.loads(first('data-offers="(.*?)"') or "{}")]
            moves = throws or re.findall('name="move" value="(.*?)"', text)
        version, stage = int(first(r'data-version="(\d+)"')), first('data-stage="(.*?)"')
        news, notice = first('data-news="(.*?)"'), first('id="notice" class="notice">(.*?)<')
        return cls(version, stage, news, notice, turn, moves, 'id="ready"' in text)


class Seat:
    """Like a page, it reconnects: to each of the site's processes in turn."""

    def __init__(self, visitor: Visitor, urls: Sequence[str], heard: asyncio.Event) -> None:
        self.visitor, self.urls, self.heard = visitor, urls, heard
        self.socket: ClientConnection | None = None
        self.pushes = [Push()]

    @property
    def latest(self) -> Push:
        return self.pushes[-1]

    async def listen(self) -> None:
        for url in cycle(self.urls):
            self.visitor.url = url
            with suppress(OSError, WebSocketException):
                async with connect(**self.visitor.socket(), open_timeout=120) as self.socket:
                    async for text in self.socket:
                        self.pushes.append(Push.read(str(text)))
                        self.heard.set()
            await asyncio.sleep(0.2)


class Party:
    def __init__(self, urls: Sequence[str], game: str = "underten", size: int = 4, **options: object) -> None:
        """Makes a room and starts its game. The players are spread over the processes at `urls`."""
        self.heard = asyncio.Event()
        routes = [[*urls[place % len(urls) :], *urls[: place % len(urls)]] for place in range(size)]
        self.seats = [Seat(Visitor(own[0], f"P{place}"), own, self.heard) for place, own in enumerate(routes)]
        host, *others = (seat.visitor for seat in self.seats)
        self.code = host.open(game, "room", **options)
        for visitor in others:
            visitor.join(self.code)
        host.press("start")
        self.accepted: dict[str, str] = {}  # by turn token, the moves that their senders saw made

    @property
    def over(self) -> bool:
        return all(seat.latest.stage == "over" for seat in self.seats)

    @asynccontextmanager
    async def connected(self) -> AsyncIterator["Party"]:
        tasks = [asyncio.create_task(seat.listen()) for seat in self.seats]
        try:
            await self.all_see(1)
            yield self
        finally:
            for task in tasks:
                task.cancel()

    async def all_see(self, version: int, seat: Seat | None = None, turn: str = "") -> None:
        """Also waits for a seat's turn token to be spent, and then for all to see that."""
        while True:
            if seat and seat.latest.turn != turn:
                version, seat = max(version, seat.latest.version), None
            if not seat and all(each.latest.version >= version for each in self.seats):
                return
            self.heard.clear()
            await self.heard.wait()

    async def move(self) -> float | None:
        """Makes the next move, if a seat has one, and says how long it took for everyone to see it."""
        seat = next((seat for seat in self.seats if seat.latest.turn), None)
        if seat is None or seat.socket is None:
            await self.get_ready()
            return None
        shown, began = seat.latest, perf_counter()
        # A move that got no answer may yet have been made, so a turn always gets the same one.
        move = Random(f"{self.code}{shown.turn}").choice(shown.moves)
        await seat.socket.send(json.dumps({"turn": shown.turn, "move": move}))
        await self.all_see(0, seat, shown.turn)
        self.accepted[shown.turn] = move
        return perf_counter() - began

    async def try_to_move(self) -> None:
        try:
            await asyncio.wait_for(self.move(), 1)
        except (OSError, HTTPException, WebSocketException):
            await asyncio.sleep(0.1)

    async def finish(self) -> None:
        while not self.over:
            await self.try_to_move()

    async def get_ready(self) -> None:
        version = max(seat.latest.version for seat in self.seats)
        for seat in self.seats:
            if seat.latest.interlude:
                await asyncio.to_thread(seat.visitor.press, "ready")
        await self.all_see(version + all(seat.latest.stage != "over" for seat in self.seats))

    def record(self) -> bytes:
        host = self.seats[0].visitor
        return host.fetch(f"{host.link_to_game()}record.json").encode()
