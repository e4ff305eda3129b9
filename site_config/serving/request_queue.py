"""When a request is let in, and which thread it is lent."""

import asyncio
import re
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

from play.common import admission, limits, outage

IDLE_THREADS = 6
AT_ONCE = 2  # Python runs one thread at a time, so more would only keep it from the tables
LONGEST_TURN = 0.2  # seconds. A request that takes longer is probably waiting, so the next one is let in
# A room's forms and polls, monitoring and static files. Joining does queue, since a class joins all at once.
NEVER_QUEUED = re.compile(r"/room/\w+/(?!join)[a-z-]+/|/healthz|/metrics|/static/.*")


class RequestQueue:
    """ASGI middleware that lets requests in a few at a time, and lends each a thread.

    Django would start a thread for each, which would have to open SQLite afresh.
    """

    def __init__(self, application: Any) -> None:
        self.application = application
        self.places = asyncio.Semaphore(AT_ONCE)
        # Each network has one request in the queue, and its others behind that. So it holds up only itself.
        self.lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if outage.under_way or NEVER_QUEUED.fullmatch(scope["path"]):
            await self.serve(scope, receive, send)
            return
        body = deque([await receive()])  # after which the only message is that the visitor has hung up
        while body[-1].get("more_body"):
            body.append(await receive())

        async def receive_again() -> Any:
            return body.popleft() if body else await receive()

        with admission.cancelled_by(receive):
            async with self.lines.setdefault(network_of(scope), asyncio.Lock()):
                await self.places.acquire()
        turn = asyncio.create_task(asyncio.sleep(LONGEST_TURN))
        turn.add_done_callback(lambda _turn: self.places.release())
        try:
            await self.serve(scope, receive_again, send)
        finally:
            turn.cancel()

    async def serve(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(max_workers=1)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.application(scope, receive, send)
        finally:
            if len(self.idle) < IDLE_THREADS:
                self.idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)


def network_of(scope: Any) -> str:
    forwarded_for = dict(scope["headers"]).get(b"x-forwarded-for", b"").decode("latin-1")
    return limits.network(scope["client"][0] if scope.get("client") else "", forwarded_for)
