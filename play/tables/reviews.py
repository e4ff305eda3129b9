"""Reviews of finished games, each worked out once and stored."""

import asyncio

import msgspec

from play.coach.review import Moment
from play.models import Review
from play.tables import coaching
from play.tables.table import GameInPlay
from play.words.facts import from_stored, to_stored

# By game and seat, so that readers who come at once wait for the same work.
under_review: dict[tuple[str, int], asyncio.Task[list[Moment]]] = {}


async def stored_review(play: GameInPlay, seat: int) -> list[Moment]:
    if stored := await Review.objects.filter(game=play.id, seat=seat).afirst():
        return msgspec.convert(stored.moments, list[Moment], dec_hook=from_stored)
    key = play.id, seat
    if key not in under_review:
        under_review[key] = asyncio.create_task(coaching.review_in_worker(play, seat))
        under_review[key].add_done_callback(lambda task: under_review.pop(key))
    moments = await asyncio.shield(under_review[key])
    await Review.objects.abulk_create(
        [Review(game_id=play.id, seat=seat, moments=msgspec.to_builtins(moments, enc_hook=to_stored))],
        ignore_conflicts=True,
    )
    return moments
