"""The order in which requests are served, and on which threads."""

import asyncio
from threading import current_thread

import pytest
from asgiref.sync import SyncToAsync, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.middleware.security import SecurityMiddleware
from django.test import AsyncRequestFactory

from play.common import write_queue
from play.models import Receipt
from play.rooms import finding
from site_config.serving import request_queue


class Pages:
    """Each request waits until it is told to finish."""

    def __init__(self):
        self.begun, self.bodies, self.lines, self.threads, self.tasks = {}, [], {}, set(), []
        self.queue = request_queue.RequestQueue(self.serve)

    async def serve(self, scope, receive, send):
        self.begun[scope["path"]] = asyncio.Event()
        self.bodies.append((await receive())["body"] + (await receive())["body"])
        await self.begun[scope["path"]].wait()
        self.threads.add(await sync_to_async(current_thread)())

    async def ask(self, *paths, network="10.0.0.1"):
        for path in paths:
            line = self.lines[path] = asyncio.Queue()
            line.put_nowait({"body": b"a=", "more_body": True})
            line.put_nowait({"body": b"b"})
            scope = {"path": path, "client": (network, 1), "headers": []}
            self.tasks.append(asyncio.create_task(self.queue(scope, line.get, None)))
        await self.settle()

    async def finish(self, path):
        self.begun[path].set()
        await self.tasks[list(self.lines).index(path)]
        await self.settle()

    async def settle(self):
        for _turn in range(20):
            await asyncio.sleep(0)


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(request_queue, "LONGEST_TURN", 60)
    return Pages()


async def test_a_crowd_waits_in_order_and_a_move_does_not(pages):
    await pages.ask("/1", "/2", "/3", "/room/BCDFG/join/", "/room/BCDFG/move/", "/healthz")
    assert set(pages.begun) == {"/1", "/2", "/room/BCDFG/move/", "/healthz"}
    await pages.finish("/2")
    assert list(pages.begun)[4:] == ["/3"]
    assert pages.bodies == [b"a=b"] * 5


async def test_one_networks_crowd_holds_up_another_for_one_turn(pages):
    await pages.ask("/1", "/2", "/3", "/4", "/5")
    await pages.ask("/other", network="10.0.0.2")
    for path in ("/1", "/2"):
        await pages.finish(path)
    assert list(pages.begun)[2:] == ["/3", "/other"]


async def test_someone_who_hangs_up_is_not_served(pages):
    await pages.ask("/1", "/2", "/3", "/4")
    pages.lines["/3"].put_nowait({"type": "http.disconnect"})
    await pages.settle()
    await pages.finish("/1")
    assert list(pages.begun)[2:] == ["/4"]


async def test_a_slow_request_gives_up_its_place(pages, monkeypatch):
    monkeypatch.setattr(request_queue, "LONGEST_TURN", 0)
    await pages.ask("/1", "/2", "/3")
    assert list(pages.begun) == ["/1", "/2", "/3"]


async def test_a_thread_is_used_again_but_never_by_two_requests_at_once(pages):
    await pages.ask("/1", "/2", "/3")
    for path in ("/1", "/2", "/3"):
        await pages.finish(path)
    assert len(pages.threads) == 2


async def test_middleware_changes_thread_once(monkeypatch, db):
    visits, call = [], SyncToAsync.__call__

    def counted(self, *arguments, **more):
        visits.append(self.func.__qualname__)
        return call(self, *arguments, **more)

    monkeypatch.setattr(SyncToAsync, "__call__", counted)
    await ASGIHandler().get_response_async(AsyncRequestFactory().get("/join/", {"code": "BCDFG"}))
    assert len(visits) == 3, visits  # the middleware, the CSRF check and the view


async def test_a_visitor_who_hangs_up_in_a_view_leaves_no_error_on_its_thread(monkeypatch, db):
    has_begun, answers = asyncio.Event(), []

    async def wait_for_ever(*arguments):
        has_begun.set()
        await asyncio.Event().wait()

    def note(self, request, response):
        answers.append(response.status_code)
        return response

    monkeypatch.setattr(finding, "room_and_guest", wait_for_ever)
    monkeypatch.setattr(SecurityMiddleware, "process_response", note)
    asking = asyncio.create_task(ASGIHandler().get_response_async(AsyncRequestFactory().get("/room/BCDFG/")))
    await has_begun.wait()
    asking.cancel()
    await asyncio.wait([asking])
    assert answers == [499]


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
