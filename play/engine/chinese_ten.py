"""Chinese Ten (撿紅點): capture cards from the layout by making ten, and score for the red ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from play.engine.cards import ACE, PACK, TEN, Card, Cards, in_order, shuffle, without
from play.engine.game import Deal, IllegalMove, Move, Options, Pace, Result, put
from play.words import _

PLAYERS = range(2, 5)
OPTIONS = {"scoring": ("standard", "taiwan", "red-frog")}

LABEL = "round-1"
CARDS_IN_HANDS = 24
OPENING_LAYOUT = 4
ACE_OF_SPADES, ACE_OF_CLUBS = Card(ACE, "S"), Card(ACE, "C")


class Step(NamedTuple):
    """Half a turn: a card played or flipped, and what it captured."""

    seat: int
    card: Card
    taken: Cards
    chosen: bool = False  # whether the player had to say which


@dataclass(frozen=True)
class Public:
    """What anyone at the table knows."""

    scoring: str
    layout: Cards
    won: tuple[Cards, ...]
    steps: tuple[Step, ...] = ()
    undecided: Card | None = None  # played or flipped, and waiting for a choice of capture

    @property
    def mover(self) -> int:
        return len(self.steps) // 2 % len(self.won)

    @property
    def flipping(self) -> bool:
        return len(self.steps) % 2 == 1

    @property
    def over(self) -> bool:
        return len(self.steps) == 2 * CARDS_IN_HANDS

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(self.worth, self.won))

    @property
    def break_even(self) -> Fraction:
        return Fraction(self.worth(PACK), len(self.won))

    def worth(self, cards: Iterable[Card]) -> int:
        return sum(points(card, self.scoring, len(self.won)) for card in cards)


@dataclass(frozen=True)
class State:
    public: Public
    hands: tuple[Cards, ...]
    deck: Cards


@dataclass(frozen=True)
class View:
    public: Public
    seat: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    deck_size: int


def points(card: Card, scoring: str, players: int) -> int:
    if scoring == "red-frog":
        if card.rank == ACE:
            return 50 if card == ACE_OF_SPADES else 0
        return 0 if card.red else min(card.rank, 10)
    if card.red:
        return 20 if card.rank == ACE else 10 if card.rank >= 9 else card.rank
    if card == ACE_OF_SPADES and players >= 3:
        return 30
    if card == ACE_OF_CLUBS and players == 4 and scoring == "standard":
        return 40
    return 0


def partner(rank: int) -> int:
    """The rank that a rank matches."""
    return TEN - rank if rank < TEN else rank


def captures(card: Card, layout: Cards) -> list[Cards]:
    """Each way in which a card could capture."""
    matches = tuple(other for other in layout if other.rank == partner(card.rank))
    if len(matches) == 3 and partner(card.rank) == card.rank:
        return [matches]
    return [(match,) for match in matches]


def obstacle(players: int, options: Options) -> str:
    if options["scoring"] == "taiwan" and players != 4:
        return _("Taiwan scoring is for exactly four players, and this table has %(count)d.", count=players)
    return ""


def start(players: int, options: Options, seed: str) -> State:
    pack, size = shuffle(PACK, seed, LABEL), CARDS_IN_HANDS // players
    hands = tuple(in_order(pack[seat * size : (seat + 1) * size]) for seat in range(players))
    layout, deck = in_order(pack[CARDS_IN_HANDS:][:OPENING_LAYOUT]), pack[CARDS_IN_HANDS:][OPENING_LAYOUT:]
    won: tuple[Cards, ...] = ((),) * players
    if all(card.rank == partner(layout[0].rank) for card in layout):
        layout, won = (), put(won, players - 1, layout)
    return State(Public(str(options["scoring"]), layout, won), hands, deck)


def last_deal(state: State) -> Deal:
    opening = state.public.layout or state.public.won[-1]
    return Deal(LABEL, (*enumerate(state.hands), (_("Layout"), opening)), state.deck)


def legal_moves(state: State, seat: int) -> list[Move]:
    public = state.public
    if seat != public.mover:
        return []
    if public.undecided:
        return [Move("take", cards) for cards in captures(public.undecided, public.layout)]
    return [Move("play", (card,)) for card in state.hands[seat]]


def apply(state: State, seat: int, move: Move) -> State:
    if move not in legal_moves(state, seat):
        raise IllegalMove(why_illegal(state, seat, move))
    if undecided := state.public.undecided:
        return settle(state, Step(seat, undecided, move.cards, chosen=True))
    hands = put(state.hands, seat, without(state.hands[seat], move.cards))
    return lay(replace(state, hands=hands), move.cards[0])


def why_illegal(state: State, seat: int, move: Move) -> str:
    """Why a move is not among the legal ones."""
    public = state.public
    if public.over:
        return _("The game is over.")
    if seat != public.mover:
        return _("It is not your turn.")
    if move.verb not in ("play", "take"):
        return _("That is not a move here. You can play a card, or take one when asked to choose.")
    if public.undecided:
        if move.verb == "play":
            return _("First choose which card the %(card)s takes.", card=public.undecided.name)
        return _("Take one card of the layout that matches the %(card)s.", card=public.undecided.name)
    if move.verb == "take":
        return _("There is no capture to choose. Play a card from your hand.")
    return _("Play one card that you hold.")


def lay(state: State, card: Card) -> State:
    """A played or flipped card meets the layout."""
    ways = captures(card, state.public.layout)
    if len(ways) > 1:
        return replace(state, public=replace(state.public, undecided=card))
    return settle(state, Step(state.public.mover, card, taken=ways[0] if ways else ()))


def settle(state: State, step: Step) -> State:
    public = settled(state.public, step)
    if public.flipping:
        return lay(State(public, state.hands, state.deck[1:]), state.deck[0])
    return State(public, state.hands, state.deck)


def settled(public: Public, step: Step) -> Public:
    layout, won = public.layout, public.won
    if step.taken:
        layout = without(layout, step.taken)
        won = put(won, step.seat, in_order((*won[step.seat], step.card, *step.taken)))
    else:
        layout = in_order((*layout, step.card))
    return Public(public.scoring, layout, won, (*public.steps, step))


def view(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    return View(state.public, seat, hand, tuple(map(len, state.hands)), len(state.deck))


def pace(state: State, seat: int) -> Pace | None:
    return Pace.TURN if seat == state.public.mover and not state.public.over else None


def timeout_move(state: State, seat: int) -> Move:
    return greediest(state.public, legal_moves(state, seat))


def greediest(public: Public, moves: Sequence[Move]) -> Move:
    """The capture worth most, or else the card worth least. Ties go to the first in stored order."""
    if public.undecided:
        return max(moves, key=lambda move: public.worth(move.cards))
    if capturing := [move for move in moves if captures(move.cards[0], public.layout)]:
        return max(capturing, key=lambda move: best_capture_points(public, move.cards[0]))
    return min(moves, key=lambda move: public.worth(move.cards))


def best_capture_points(public: Public, card: Card) -> int:
    """What a card's best capture is worth, the card itself included."""
    return max((public.worth((card, *taken)) for taken in captures(card, public.layout)), default=0)


def result(state: State) -> Result | None:
    return Result(state.public.scores, winners(state.public)) if state.public.over else None


def winners(public: Public) -> tuple[int, ...]:
    scores = public.scores
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
