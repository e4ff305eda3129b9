"""Reviews of finished games, each worked out once and stored."""

import asyncio

from play.coach.review import Moment
from play.models import Review
from play.tables import coaching
from play.tables.table import GameInPlay

under_review: dict[tuple[str, int], asyncio.Task[list[Moment]]] = {}


async def stored_review(play: GameInPlay, seat: int) -> list[Moment]:
    if kept := await Review.objects.filter(game=play.id, seat=seat).afirst():
        return [Moment(*each) for each in kept.moments]
    key = play.id, seat
    if key not in under_review:
        under_review[key] = asyncio.create_task(coaching.review_in_worker(play, seat))
        under_review[key].add_done_callback(lambda task: under_review.pop(key))
    moments = await asyncio.shield(under_review[key])
    await Review.objects.abulk_create(
        [Review(game_id=play.id, seat=seat, moments=moments)], ignore_conflicts=True
    )
    return moments
