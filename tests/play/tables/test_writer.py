"""The real writer, on its own thread. Other tests have it stood in for."""

import asyncio
from functools import partial
from operator import add
from threading import Event
from unittest.mock import AsyncMock, Mock

import pytest
from django.db import OperationalError, connection

from play.common import outage
from play.common.refused import Refused
from play.models import Receipt
from play.tables import writer
from play.tables.writer import run
from site_config.serving import health

pytestmark = pytest.mark.django_db(transaction=True)


def save(page, then=None):
    def work():
        Receipt.objects.create(page=page)
        if then:
            raise then
        return connection.atomic_blocks[0]

    return work


async def queued_together(*works):
    has_begun, may_go_on = Event(), Event()
    first = run(lambda: (has_begun.set(), may_go_on.wait(10)))
    has_begun.wait(10)
    answers = [run(work) for work in works]
    may_go_on.set()
    await first
    return await asyncio.gather(*answers, return_exceptions=True)


async def saved():
    return sorted([page async for page in Receipt.objects.values_list("page", flat=True)])


async def test_work_that_has_queued_up_shares_one_transaction():
    first, second = await queued_together(save("a"), save("b"))
    assert first is second
    assert await saved() == ["a", "b"]


async def test_a_refusal_undoes_its_own_work_and_nobody_elses():
    refusal = Refused("no")
    answers = await queued_together(save("a"), save("b", then=refusal), save("c"))
    assert [answer is refusal for answer in answers] == [False, True, False]
    assert await saved() == ["a", "c"]


async def test_in_an_outage_nobody_is_told_that_their_work_is_stored():
    error = OperationalError("disk I/O error")
    assert await queued_together(save("a"), save("b", then=error)) == [error, error]
    assert await saved() == []
    await run(save("c"))
    assert await saved() == ["c"]


async def test_a_caller_who_has_gone_keeps_no_other_from_their_answer():
    run(save("a")).cancel()
    await run(save("b"))
    assert await saved() == ["a", "b"]


async def test_the_site_is_unhealthy_while_its_writer_is_stuck(async_client, monkeypatch):
    has_begun, may_go_on = Event(), Event()
    stuck = run(lambda: (has_begun.set(), may_go_on.wait(60)))
    has_begun.wait(10)
    # The other checks pass on PostgreSQL, while only one room's row is locked.
    monkeypatch.setattr(health, "with_time_limit", AsyncMock())
    monkeypatch.setattr(outage, "check_pages", Mock())
    statuses = []
    for seconds in (1, 3):
        monkeypatch.setattr(writer, "monotonic", partial(add, writer.busy_since, seconds))
        statuses.append((await async_client.get("/healthz")).status_code)
    may_go_on.set()
    await stuck
    assert statuses == [200, 503]
