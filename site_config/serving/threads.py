"""Which thread does a request's work, and when. A change of thread costs more than most queries do."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.db import connections
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_only_middleware

IDLE_THREADS = 6
AT_ONCE = 2  # Python runs one thread at a time, so more would only keep it from the tables
LONGEST_TURN = 0.2  # seconds. A request that takes longer is probably waiting, so the next one is let in
NEVER_QUEUED = re.compile(r"/room/\w+/(move|poll)/|/healthz|/metrics")

GetResponse = Callable[[HttpRequest], HttpResponse]


@sync_only_middleware
def on_one_thread(get_response: GetResponse) -> GetResponse:
    """Listed last, it has Django run the other middleware in one visit to the request's thread.

    Otherwise each would go there and back before the view, and again after it.
    """
    return lambda request: get_response(request)


class RequestQueue:
    """ASGI middleware that lets requests in a few at a time, in order, and lends each a thread.

    Django would start a thread for each, which would have to open SQLite afresh.
    """

    def __init__(self, application: Any) -> None:
        self.application = application
        self.places = asyncio.Semaphore(AT_ONCE)
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with nullcontext() if NEVER_QUEUED.fullmatch(scope["path"]) else self.turn(), self.thread():
            await self.application(scope, receive, send)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        await self.places.acquire()
        over = asyncio.ensure_future(asyncio.sleep(LONGEST_TURN))
        over.add_done_callback(lambda _over: self.places.release())
        try:
            yield
        finally:
            over.cancel()

    @asynccontextmanager
    async def thread(self) -> AsyncIterator[None]:
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(max_workers=1)
        try:
            async with ThreadSensitiveContext(executor=thread):
                yield
        finally:
            if len(self.idle) < IDLE_THREADS:
                self.idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)
