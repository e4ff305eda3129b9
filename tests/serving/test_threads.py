"""The order in which requests are served, and on which threads."""

import asyncio
from threading import current_thread

import pytest
from asgiref.sync import SyncToAsync, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.test import AsyncRequestFactory

from play.common import write_queue
from play.models import Receipt
from site_config.serving import threads


class Pages:
    """Each request waits until it is told to finish."""

    def __init__(self):
        self.begun, self.queue = {}, threads.RequestQueue(self.serve)

    async def serve(self, scope, receive, send):
        self.begun[scope["path"]] = asyncio.Event()
        await self.begun[scope["path"]].wait()

    async def ask(self, *paths):
        self.tasks = [asyncio.create_task(self.queue({"path": path}, None, None)) for path in paths]
        await self.settle()

    async def settle(self):
        for _turn in range(20):
            await asyncio.sleep(0)


async def test_a_crowd_waits_in_order_and_a_move_does_not(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_TURN", 60)
    pages = Pages()
    await pages.ask("/1", "/2", "/3", "/4", "/room/BCDFG/move/", "/healthz")
    assert list(pages.begun) == ["/1", "/2", "/room/BCDFG/move/", "/healthz"]
    pages.begun["/2"].set()
    await pages.settle()
    assert list(pages.begun)[4:] == ["/3"]


async def test_a_slow_request_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_TURN", 0)
    pages = Pages()
    await pages.ask("/1", "/2", "/3")
    assert list(pages.begun) == ["/1", "/2", "/3"]


async def test_a_thread_is_used_again_but_never_by_two_requests_at_once():
    used = []

    async def serve(scope, receive, send):
        used.append(await sync_to_async(current_thread)())

    queue = threads.RequestQueue(serve)
    await asyncio.gather(*(queue({"path": "/"}, None, None) for _ in range(2)))
    await queue({"path": "/"}, None, None)
    assert len(set(used)) == 2


async def test_middleware_changes_thread_once(monkeypatch, db):
    visits, call = [], SyncToAsync.__call__

    def counted(self, *arguments, **more):
        visits.append(self.func.__qualname__)
        return call(self, *arguments, **more)

    monkeypatch.setattr(SyncToAsync, "__call__", counted)
    await ASGIHandler().get_response_async(AsyncRequestFactory().get("/join/", {"code": "BCDFG"}))
    assert len(visits) == 3, visits  # the middleware, the CSRF check and the view


@pytest.mark.django_db(transaction=True)
def test_only_a_statement_that_takes_sqlites_lock_queues_for_it():
    queued = []

    def note(execute, sql, *more):
        queued.append((sql.split()[0], write_queue.next_to_write.locked()))
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        Receipt.objects.get_or_create(page="a")
        Receipt.objects.update(answer="b")
    assert queued == [("SELECT", False), ("BEGIN", True), ("INSERT", False), ("UPDATE", True)]
