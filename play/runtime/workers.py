"""Runs bots and reviews in worker processes, so that they don't hold the GIL while tables wait."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing import get_context, parent_process
from multiprocessing.reduction import ForkingPickler
from threading import Thread
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_QUEUE = 16

# An engine or a coach is a module, which pickle can't send. The worker imports it by its name.
ForkingPickler.register(ModuleType, lambda module: (import_module, (module.__name__,)))


class Workers:
    """They start when first needed, and run at a lower priority than the server."""

    def __init__(self, most: int | None, niceness: int) -> None:
        self.most, self.niceness = most, niceness
        self.pool: ProcessPoolExecutor | None = None
        self.queued = 0  # counting what is being worked on

    @property
    def is_full(self) -> bool:
        """A hint is then refused. A bot's move is not: each table has one move at most in the queue."""
        return self.queued >= LONGEST_QUEUE

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        self.queued += 1
        try:
            with suppress(BrokenExecutor):  # a worker was killed, which ends its whole pool
                return await self.run_once(work, *arguments)
            return await self.run_once(work, *arguments)
        finally:
            self.queued -= 1

    async def run_once(self, work: Callable[..., T], *arguments: Any) -> T:
        self.pool = pool = self.pool or ProcessPoolExecutor(
            self.most, get_context("spawn"), prepare_worker, (self.niceness,)
        )
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            if self.pool is pool:
                self.pool = None
            raise


def prepare_worker(niceness: int) -> None:
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_the_server, daemon=True).start()


def end_with_the_server() -> None:
    """A server that is killed can't stop its workers, so each watches for that."""
    if server := parent_process():
        server.join()
        os._exit(0)


FOR_TABLES = Workers(most=None, niceness=5)
FOR_REVIEWS = Workers(most=1, niceness=19)
