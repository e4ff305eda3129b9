"""Hints and reviews are worked out elsewhere, and hold nothing up."""

import asyncio
import os
from signal import SIGKILL

import pytest
from asgiref.sync import sync_to_async
from django.test import AsyncClient, AsyncRequestFactory

from play.coach.review import Review
from play.common import workers
from play.judging import queue
from tests.play.people import Shown


@pytest.fixture
def slow_coach(monkeypatch):
    """It finishes its reviews when it is told to."""
    go = asyncio.Event()

    async def review(*arguments):
        await go.wait()
        return Review()

    monkeypatch.setattr(workers.SPARE_TIME, "run", review)
    monkeypatch.setattr(queue, "BRIEF_WAIT", 0)
    return go


async def test_a_replay_opens_before_its_review_and_then_fetches_it(finished, slow_coach):
    url, client = f"/game/{finished.play.id}/", AsyncClient()
    shown = Shown((await client.get(url)).text)
    assert shown.select("#replay")
    assert not shown.select("#summary")
    slow_coach.set()
    await asyncio.gather(*queue.under_way.values())
    answer = await client.get(
        url + shown.attribute("#review-pending", "hx-get"), headers={"HX-Request": "true"}
    )
    assert [bool(Shown(answer.text).select(part)) for part in ("#summary", "#review-pending", "#replay")] == [
        True,
        False,
        False,
    ]


async def test_a_full_queue_takes_no_more_reviews_until_it_has_room(finished, slow_coach, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_QUEUE", 1)
    request = AsyncRequestFactory().get("/")
    for seat in (0, 0, 1):
        assert await queue.begin_review(request, finished.play, seat) is None
    assert list(queue.under_way) == [(finished.play.id, 0)]
    slow_coach.set()
    await asyncio.gather(*queue.under_way.values())
    await queue.begin_review(request, finished.play, 1)
    await asyncio.gather(*queue.under_way.values())
    assert await sync_to_async(queue.stored_review)(finished.play.id, 1) == Review()


def test_a_hint_gives_way_to_a_queue_of_bots(ann, monkeypatch):
    monkeypatch.setattr(workers.FOR_TABLES, "queued", workers.LONGEST_QUEUE)
    ann.open("bots")
    assert ann.press("hint").notice == "The coach is busy. Ask again in a moment."


async def test_a_killed_worker_is_replaced_without_anyone_noticing():
    own = workers.Workers(most=1, niceness=0)
    os.kill(first := await own.run(os.getpid), SIGKILL)
    assert first not in await asyncio.gather(own.run(os.getpid), own.run(os.getpid))
    own.pool.shutdown()
