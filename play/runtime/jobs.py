"""Running background work so that neither an error nor an outage ends it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from django.db import connections

from play.runtime import outage

logger = logging.getLogger(__name__)


async def repeat(job: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        done = not outage.under_way and await attempt(job())
        await asyncio.sleep(pause if done else 1)


async def attempt(work: Awaitable[None]) -> bool:
    try:
        await work
    except outage.ERRORS as error:
        outage.begin(error)
        await sync_to_async(connections.close_all)()
    except Exception:
        logger.exception("A background job failed, and will be tried again")
        await asyncio.sleep(1)
    else:
        return True
    return False
