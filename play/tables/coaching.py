"""Asking a game's coach for a hint or a review.

That runs in worker processes, which don't set Django up, so this module must not import its models.
"""

from play.catalog import CATALOG
from play.coach import review
from play.coach.review import Moment
from play.engine.record import Record
from play.runtime.workers import FOR_REVIEWS, FOR_TABLES
from play.tables.bot_moves import position
from play.tables.table import GameInPlay, Hint


async def hint(play: GameInPlay, seat: int) -> Hint:
    advice = await FOR_TABLES.run(play.entry.coach.advise, position(play, seat))
    return Hint(str(advice.move), advice.reason)


async def review_in_worker(play: GameInPlay, seat: int) -> list[Moment]:
    return await FOR_REVIEWS.run(review_record, play.record(), seat, play.timeouts)


def review_record(record: Record, seat: int, timeouts: tuple[int, ...]) -> list[Moment]:
    entry = CATALOG[record.game]
    return review.review(entry.engine, entry.coach, record, seat, timeouts)
