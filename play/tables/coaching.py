"""Asking a game's coach for a hint or a review, in a worker process."""

from msgspec.structs import replace

from play.coach import review
from play.coach.review import Moment
from play.runtime.workers import FOR_REVIEWS, FOR_TABLES
from play.tables.bot_moves import position
from play.tables.table import GameInPlay, Hint, Refused
from play.words import _


async def hint(play: GameInPlay, seat: int) -> Hint:
    if FOR_TABLES.is_full:
        raise Refused(_("The coach is busy. Ask again in a moment."))
    advice = await FOR_TABLES.run(play.entry.coach.advise, position(play, seat))
    return Hint(str(advice.move), advice.reason)


async def review_in_worker(play: GameInPlay, seat: int) -> list[Moment]:
    record = replace(play.record(), players=play.names)
    return await FOR_REVIEWS.run(
        review.review, play.entry.engine, play.entry.coach, record, seat, play.timeouts
    )
