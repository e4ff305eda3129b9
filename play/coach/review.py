"""One seat's finished game, step by step: what it gave away, how its cards fell, and what is worth saying."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Generic, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from numpy.random import default_rng

from play.bots.worth import best
from play.coach import Coach, Position, WithHindsight
from play.coach.wording import HARD_TO_FIND, gives_away, with_names
from play.engine.game import Engine, Move, Pace, State, View, begin
from play.engine.record import Record, replay
from play.judge import Judge, has_a_clear_answer, luck
from play.words import Message

MOST_MISTAKES_SHOWN = 4
WORTH_PRAISING = 2  # points more than the obvious move


class Finding(Struct, frozen=True, omit_defaults=True):
    step: int  # the number of moves made before it
    kind: Literal["mistake", "praise", "bad luck"]
    points: float  # that it gave away, or that it gained
    lesson: Message  # a heading, which findings of one kind share
    told: Message
    better: str = ""  # a mistake has these three
    reason: Message | None = None
    is_clear: bool = False  # enough to be set as a puzzle
    went_wrong: bool = False  # for all to see, so its player will want to know why

    @property
    def cost_in_words(self) -> Message:
        return gives_away(self.points)

    def with_names(self, names: Sequence[str], player: str = "") -> "Finding":
        """It is worked out and stored with seats' numbers. Give its `player` if the reader is another."""
        reason = self.reason and with_names(self.reason, names, player)
        return replace(self, told=with_names(self.told, names, player), reason=reason)


class Review(Struct, frozen=True):
    """Without a judge it has only findings. The figures are by step."""

    lost: dict[int, float] = {}  # for each decision. A forced move is none, nor is one that the table made
    luck: dict[int, float] = {}
    findings: list[Finding] = []

    def __add__(self, later: "Review") -> "Review":
        return Review(self.lost | later.lost, self.luck | later.luck, self.findings + later.findings)

    @property
    def points_lost(self) -> float:
        return round(sum(self.lost.values()), 1)

    @property
    def points_of_luck(self) -> float:
        return round(sum(self.luck.values()), 1)

    @property
    def mistakes(self) -> list[Finding]:
        """The costliest first."""
        return sorted(
            (each for each in self.findings if each.kind == "mistake"), key=lambda each: -each.points
        )

    @property
    def worth_reading(self) -> list[Finding]:
        """The worst mistake of each of a few kinds, whatever went wrong, and the best move."""
        worst = {each.lesson: each for each in reversed(self.mistakes)}
        chosen = [each for each in self.mistakes if worst[each.lesson] is each][:MOST_MISTAKES_SHOWN]
        chosen += [each for each in self.findings if each.went_wrong and each not in chosen]
        praised = [each for each in self.findings if each.kind == "praise"]
        return chosen + sorted(praised, key=lambda each: each.points)[-1:]


class Reviewer(NamedTuple, Generic[State, View]):
    """The parts of a game that a review needs. Each is a module, so it can be sent to a worker."""

    engine: Engine[State, View]
    coach: Coach[View]
    judge: Judge[View] | None

    def review(
        self, record: Record, seat: int, unchosen: Collection[int], steps: range | None = None
    ) -> Review:
        """Of a whole game, or of some `steps`: the reviews of its parts add up to the same."""
        engine, judge, found = self.engine, self.judge, Review()
        for step, mover, made, before, after in self.moves(record, steps or range(len(record.moves))):
            view, moves = engine.view(before, seat), tuple(engine.legal_moves(before, mover))
            if mover == seat and step not in unchosen and len(moves) > 1:
                position = Position(view, moves, record.players, Random(step))
                if judge:
                    found.lost[step] = round(judge.worths(view, moves)[made].lost, 2)
                if finding := self.finding(step, position, made, engine.view(after, seat)):
                    found.findings.append(finding)
            if judge and (points := self.luck(judge, record, step, seat, before, after)):
                found.luck[step] = round(points, 2)
        return found

    def moves(self, record: Record, steps: range) -> Iterator[tuple[int, int, Move, State, State]]:
        first = begin(self.engine, len(record.players), record.options, record.seed)
        for step, states in enumerate(pairwise(replay(self.engine, first, record.moves[: steps.stop]))):
            if step in steps:
                yield step, record.moves[step][0], Move.read(record.moves[step][1]), *states

    def luck(
        self, judge: Judge[View], record: Record, step: int, seat: int, before: State, after: State
    ) -> float:
        (mover, text), view = record.moves[step], self.engine.view(before, seat)
        rng = default_rng([int(record.seed, 16), step])
        if self.engine.pace(before, mover) is Pace.INTERLUDE:
            return luck.of_the_deal(judge, self.engine.view(after, seat), after, rng)
        first_deal = 0 if step else luck.of_the_deal(judge, view, before, rng)
        return first_deal + luck.of_a_move(judge, view, Move.read(text), before, after, rng)

    def finding(self, step: int, position: Position[View], made: Move, after: View) -> Finding | None:
        coach, judge = self.coach, self.judge
        worths = judge.worths(position.view, tuple(position.moves)) if judge else {}
        wrong = coach.hindsight(position, made, after) if isinstance(coach, WithHindsight) else None
        if (mistake := coach.criticise(position, made)) and mistake.cost > 0:
            cost, lesson, fault, (better, reason) = mistake
            told = wrong or (lesson, fault)
            is_clear = has_a_clear_answer(worths)
            return Finding(step, "mistake", round(cost, 2), *told, str(better), reason, is_clear, bool(wrong))
        if wrong:
            return Finding(step, "bad luck", 0, *wrong, went_wrong=True)
        if judge and made == best(worths):
            obvious = worths[judge.obvious(position.view, position.moves)]
            if obvious.is_a_mistake and obvious.lost >= WORTH_PRAISING:
                advice = coach.advise(position)
                if advice.move == made:
                    return Finding(step, "praise", round(obvious.lost, 2), HARD_TO_FIND(), advice.reason)
        return None
