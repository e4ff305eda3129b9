"""A fourth game, High Card. Each player shows one of two cards, and the highest wins.

It is all here, and in one template. The site knows nothing of it.
"""

import sys
from dataclasses import dataclass, replace

from play.catalog import GameType
from play.coach import Advice, Mistake
from play.engine.cards import PACK, Cards, in_order, read_cards, shuffle
from play.engine.game import Deal, IllegalMove, Move, Pace, Result
from play.scenes.scene import Scene, SeatSummary, Slot, Verdicts
from play.words import Wording, _
from play.words.facts import fact

PLAYERS = range(2, 4)
OPTIONS = {}

SHOW_HIGHEST = fact("high-card.show", "Show the %(card)s.")
LOW_CARD = fact("high-card.low-card", "A low card")
SHOWED = fact("high-card.showed", "You showed the %(card)s.")
VERDICTS = Verdicts(Wording("You win"), Wording("%(name)s wins"), Wording("%(names)s share it"))


@dataclass(frozen=True)
class State:
    hands: tuple[Cards, ...]
    rest: Cards
    shown: Cards = ()


@dataclass(frozen=True)
class View:
    hand: Cards
    shown: Cards
    players: int
    result: Result | None


def obstacle(players, options):
    return ""


def start(players, options, seed):
    pack = shuffle(PACK, seed, "deal")
    return State(tuple(in_order(pack[2 * seat :][:2]) for seat in range(players)), pack[2 * players :])


def last_deal(state):
    return Deal("deal", tuple(enumerate(state.hands)), state.rest)


def legal_moves(state, seat):
    return [Move("turn over", (card,)) for card in state.hands[seat] if seat == len(state.shown)]


def apply(state, seat, move):
    if move not in legal_moves(state, seat):
        raise IllegalMove(_("Show a card of yours, in your turn."))
    return replace(state, shown=state.shown + move.cards)


def view(state, seat):
    return View(() if seat is None else state.hands[seat], state.shown, len(state.hands), result(state))


def pace(state, seat):
    return Pace.TURN if seat == len(state.shown) else None


def timeout_move(state, seat):
    return legal_moves(state, seat)[0]


def result(state):
    if len(state.shown) < len(state.hands):
        return None
    return Result(tuple(card.rank for card in state.shown), (state.shown.index(max(state.shown)),))


def advise(position):
    best = max(position.moves)
    return Advice(best, SHOW_HIGHEST(card=best.cards[0].sign))


def criticise(position, made):
    better = advise(position)
    return None if made == better.move else Mistake(1, LOW_CARD(), SHOWED(card=made.cards[0].sign), better)


def build_scene(view, moves, names):
    return Scene(
        progress=_("One card each"),
        prompt=names.verdict(view.result.winners, VERDICTS) if view.result else _("Show a card"),
        news="",
        places=(SeatSummary(2),) * view.players,
        hand=tuple(Slot(card, move=f"turn over {card}" if moves else "") for card in view.hand),
        ended=bool(view.result),
    )


HIGH_CARD = GameType(
    slug="high-card",
    title=_("High Card"),
    pitch=_("Show your higher card."),
    players="2–3",
    duration=_("1 min"),
    emblem=read_cards("KS"),
    engine=sys.modules[__name__],
    scene=build_scene,
    coach=sys.modules[__name__],
    bots={"medium": lambda view, moves, rng: max(moves)},
    options={},
    against_bots={},
    among_people={},
    usual_seats=2,
    quick_seats=2,
)
