"""Puzzles, and which one a guest gets next. A puzzle is a game, stopped at a decision."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import shuffle

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from play.catalog import CATALOG, USUAL_LEVEL
from play.engine.game import begin, put
from play.judging import queue
from play.judging.habits import habits, recent_results
from play.models import PlayerResult, User
from play.practice.models import Attempt
from play.tables.seating import BOT_NAMES
from play.tables.stored_games import rebuild
from play.tables.table import GameInPlay, Moves, Player
from play.words import NAMELESS, Message

FROM_BOTS = Path(__file__).with_name("from_bots.json")  # written by `manage.py collect_puzzles`
BOTS = "bots."  # begins their keys, as no game's id does
COMES_BACK_AFTER = timedelta(days=1)


class BotsPuzzle(msgspec.Struct, frozen=True):
    kind: str
    game: str
    options: dict[str, str | int]
    players: int
    seed: str
    moves: Moves

    def play(self) -> GameInPlay:
        bots = tuple(Player(name, level=USUAL_LEVEL) for name in BOT_NAMES[: self.players])
        first = begin(CATALOG[self.game].engine, self.players, self.options, self.seed)
        play = GameInPlay("", self.game, self.options, self.seed, bots, (), first).with_moves(self.moves)
        return replace(play, players=put(bots, mover(play), Player(NAMELESS)))


@cache
def from_bots() -> dict[str, BotsPuzzle]:
    found = msgspec.json.decode(FROM_BOTS.read_bytes(), type=list[BotsPuzzle])
    return {key_of(BOTS + each.seed[:8], len(each.moves)): each for each in found}


def key_of(game_id: str, step: int) -> str:
    return f"{game_id}.{step}"


def kind_of(lesson: Message) -> str:
    """Such as `underten.set-passed-up`."""
    return lesson.wording.context if lesson.wording else ""


def mover(play: GameInPlay) -> int:
    return next(seat for seat, pace in enumerate(play.paces) if pace)


def stopped_at(play: GameInPlay, step: int) -> GameInPlay:
    first = begin(play.entry.engine, len(play.players), play.options, play.seed)
    unchosen = tuple(each for each in play.unchosen if each < step)
    return replace(play, moves=(), state=first, unchosen=unchosen, finished_by_bot=()).with_moves(
        play.moves[:step]
    )


def find(key: str, guest: int | None) -> GameInPlay | None:
    """One from bots, or a decision of the guest's own. So it shows no card that they haven't seen."""
    if key in from_bots():
        return from_bots()[key].play()
    game_id, _, number = key.partition(".")
    own = guest and key.isprintable() and PlayerResult.objects.filter(guest=guest, game=game_id).first()
    if not own or not (play := rebuild(own.game)).entry.judge:
        return None
    steps = {str(step): step for step, (seat, _) in enumerate(play.moves) if seat == own.seat}
    puzzle = stopped_at(play, steps[number]) if number in steps else None
    return puzzle if puzzle and len(puzzle.legal_moves(own.seat)) > 1 else None


def next_for(guest: int | None, kinds: Collection[str]) -> str | None:
    """First a miss that is due again, then their own mistakes, bots' mistakes, and the oldest attempt."""
    attempts = list(Attempt.objects.filter(guest=guest).order_by("tried_at")) if guest else []
    attempts = [each for each in attempts if each.puzzle in from_bots() or not each.puzzle.startswith(BOTS)]
    others = [(key, each.kind) for key, each in from_bots().items()]
    shuffle(others)
    offered = [key for key, kind in (*own_mistakes(guest), *others) if not kinds or kind in kinds]
    tried = [each.puzzle for each in attempts if not kinds or each.puzzle in offered]
    due = [each.puzzle for each in attempts if each.puzzle in tried and is_due(each)]
    untried = [key for key in offered if key not in tried]
    return next(iter(due + untried + tried), None)


def own_mistakes(guest: int | None) -> Iterator[tuple[str, str]]:
    """The key and kind of each that has a clear answer, the costliest kind first."""
    judged = [slug for slug, entry in CATALOG.items() if entry.judge]
    results = [result for slug in judged for result in recent_results(guest, slug)] if guest else []
    queue.ask_for(results)
    for lesson, mistakes in habits(results):
        yield from ((key_of(game, each.step), kind_of(lesson)) for game, each in mistakes if each.is_clear)


def is_due(attempt: Attempt) -> bool:
    return attempt.missed and attempt.tried_at + COMES_BACK_AFTER <= timezone.now()


def note_attempt(guest: int, key: str, missed: bool, is_clear: bool) -> None:
    """To go Back and give the answer that was just shown doesn't make up for a miss."""
    User.objects.filter(pk=guest).update(last_seated=timezone.now())  # or housekeeping would forget them
    before = Attempt.objects.filter(guest=guest, puzzle=key).first()
    missed = is_clear and (missed or bool(before and before.missed and not is_due(before)))
    Attempt.objects.update_or_create(
        guest_id=guest, puzzle=key, defaults={"tried_at": timezone.now(), "missed": missed}
    )
