"""Games are reviewed a few moves at a time, in the workers' spare time, so those under way take turns."""

import asyncio
from collections.abc import Iterable
from contextvars import Context

import msgspec
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import transaction
from django.http import HttpRequest

from play.coach.review import Review
from play.common.jobs import claim
from play.common.workers import LONGEST_QUEUE, SPARE_TIME
from play.judging.models import StoredReview
from play.models import PlayerResult
from play.tables.stored_games import rebuild
from play.tables.table import GameInPlay
from play.words.facts import to_stored

STEPS_AT_A_TIME = 24
BRIEF_WAIT = 0.2  # seconds, in which a short review is ready
CLAIM_LASTS = 60  # seconds
MOST_WAITING = 500  # a page that finds no room asks again

Key = tuple[str, int]  # a game and a seat
under_way: dict[Key, asyncio.Task[Review]] = {}  # so that readers who come at once wait for the same work
waiting: list[Key] = []  # what a page would like, but nobody is watching for


def stored_review(game: str, seat: int) -> Review | None:
    return next((each.review for each in StoredReview.objects.filter(game=game, seat=seat)), None)


async def begin_review(request: HttpRequest, play: GameInPlay, seat: int) -> Review | None:
    """Unless the queue is full. None if it isn't ready in a moment, and then its reader asks again."""
    if not isinstance(request, ASGIRequest):  # such a server can do nothing after it has answered
        return await work_on(play, seat)
    if len(under_way) >= LONGEST_QUEUE:
        return None
    work = work_on(play, seat)
    # A waiting request holds a database connection, so none waits behind a queue.
    await asyncio.wait([work], timeout=BRIEF_WAIT if len(under_way) == 1 else 0)
    return work.result() if work.done() else None


def ask_for(results: Iterable[PlayerResult]) -> None:
    """Those of them that have no figures yet."""
    for result in results:
        key = result.game_id, result.seat
        if result.decisions is None and key not in waiting and len(waiting) < MOST_WAITING:
            waiting.append(key)


async def review_waiting() -> None:
    while waiting:
        game, seat = waiting.pop(0)
        if play := await sync_to_async(claimed)(game, seat):
            await work_on(play, seat)


def claimed(game: str, seat: int) -> GameInPlay | None:
    """A claim keeps other processes off a game, and one whose review fails from holding up the rest."""
    result = PlayerResult.objects.filter(game=game, seat=seat)
    return rebuild(result.get().game) if claim(result.filter(decisions=None), CLAIM_LASTS) else None


def work_on(play: GameInPlay, seat: int) -> asyncio.Task[Review]:
    key = play.id, seat
    if key not in under_way:  # in a context of its own, since it outlives the request and its thread
        under_way[key] = asyncio.create_task(review_and_store(play, seat), context=Context())
        under_way[key].add_done_callback(lambda task: under_way.pop(key))
    return under_way[key]


async def review_and_store(play: GameInPlay, seat: int) -> Review:
    record, review = play.record_without_names(), Review()
    for start in range(0, len(play.moves), STEPS_AT_A_TIME):
        steps = range(start, start + STEPS_AT_A_TIME)
        review += await SPARE_TIME.run(play.entry.reviewer.review, record, seat, play.unchosen, steps)
    await sync_to_async(store)(play, seat, review)
    return review


@transaction.atomic
def store(play: GameInPlay, seat: int, review: Review) -> None:
    content = msgspec.to_builtins(review, enc_hook=to_stored, str_keys=True)
    StoredReview.objects.bulk_create(
        [StoredReview(game_id=play.id, seat=seat, content=content)], ignore_conflicts=True
    )
    lost = review.points_lost if play.entry.judge else None
    PlayerResult.objects.filter(game=play.id, seat=seat).update(decisions=len(review.lost), lost=lost)
