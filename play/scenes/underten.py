"""The UnderTen table, in words and pieces."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from play.engine.cards import RANK_NAMES, Card, Cards, signs, spell
from play.engine.game import Move
from play.engine.underten import (
    BEATEN_PENALTY,
    DECLARE,
    DRAW_DECK,
    OUT_ABOVE,
    TURNS_EACH,
    Public,
    Showdown,
    Turn,
    View,
    total,
    winners,
)
from play.scenes.scene import Cast, Flight, Place, Scene, Slot, spoken

HOW_MANY = {2: "two", 3: "three", 4: "four"}


class Heaps(NamedTuple):
    deck_size: int
    top: Card | None
    beneath: bool
    open: bool


class Board(NamedTuple):
    heaps: Heaps
    playing: bool
    total: int
    score: int | None
    may_declare: bool
    may_throw: bool


class ShownHand(NamedTuple):
    name: str
    cards: Cards
    total: int
    declared: bool
    won: bool


class SheetRow(NamedTuple):
    name: str
    added: tuple[int | None, ...]
    score: int
    out: bool


class Reveal(NamedTuple):
    reason: str
    hands: tuple[ShownHand, ...]
    sheet: tuple[SheetRow, ...]


def stage(view: View, moves: Sequence[Move], cast: Cast) -> Scene:
    public = view.public
    places = tuple(place(view, seat) for seat in range(len(public.scores)))
    name = f"Round {public.round}" if public.match else "Single round"
    if showdown := public.showdown:
        reveal = Reveal(reason(public, showdown, cast), shown_hands(showdown, cast), sheet(public, cast))
        return Scene(name, verdict(public, showdown, cast), reveal.reason, places, ended=True, board=reveal)
    throwing = bool(moves) and public.has_drawn
    top = public.pile[-1] if public.pile else None
    return Scene(
        progress=f"{name} · turn {public.lap} of {TURNS_EACH}",
        prompt=prompt(view, moves, cast),
        news=news(view, cast),
        places=places,
        hand=tuple(slot(view, card, throwing) for card in view.hand),
        flights=flights(view, cast),
        offers={spell(move.cards): offer(view.hand, move.cards) for move in moves if move.cards},
        board=Board(
            Heaps(view.deck_size, top, beneath=len(public.pile) > 1, open=DRAW_DECK in moves),
            playing=view.seat in public.dealt_in,
            total=total(view.hand),
            score=public.scores[view.seat] if public.match and view.seat is not None else None,
            may_declare=DECLARE in moves,
            may_throw=throwing,
        ),
    )


def prompt(view: View, moves: Sequence[Move], cast: Cast) -> str:
    public = view.public
    if not moves:
        return f"{cast.name(public.mover)} is {'throwing' if public.has_drawn else 'drawing'}…"
    if public.has_drawn:
        return "Choose what to throw"
    if not view.hand:
        return "No cards left: declaring on 0"
    return "Declare, or draw a card" if DECLARE in moves else "Tap the deck or the pile to draw"


def slot(view: View, card: Card, throwing: bool) -> Slot:
    if not throwing:
        return Slot(card)
    brings = spell(other for other in view.hand if other.rank == card.rank)
    return Slot(card, choosable=True, brings=brings, mark="new" if card == view.drawn else "")


def offer(hand: Cards, thrown: Cards) -> tuple[str, str]:
    rank = RANK_NAMES[thrown[0].rank]
    what = f"{HOW_MANY[len(thrown)]} {rank}s" if len(thrown) > 1 else f"the {rank}"
    return f"Throw {what}", f"{total(hand)} → {total(hand) - total(thrown)}"


def place(view: View, seat: int) -> Place:
    public = view.public
    score = str(public.scores[seat]) if public.match else ""
    if seat not in public.dealt_in:
        return Place(0, score, "out of the match", out=True)
    turn = next((turn for turn in reversed(public.turns) if turn.seat == seat), None)
    return Place(view.hand_sizes[seat], score, *(last_move(turn) if turn else ("", "")))


@lru_cache(maxsize=4096)
def last_move(turn: Turn) -> tuple[str, str]:
    took = f"took {turn.taken.sign}" if turn.taken else ""
    return f"threw {signs(turn.thrown)}" if turn.thrown else "" if took else "drew a card", took


def news(view: View, cast: Cast) -> str:
    if not view.public.turns:
        return "The cards are dealt."
    turn = view.public.turns[-1]
    if view.drawn:
        return f"You drew the {view.drawn.name}, and hold {total(view.hand)}."
    return f"{cast.name(turn.seat)} {told(turn)}."


def told(turn: Turn) -> str:
    drew = f"took the {turn.taken.name}" if turn.taken else "drew from the deck"
    return f"{drew} and threw {spoken(turn.thrown)}" if turn.thrown else drew


def flights(view: View, cast: Cast) -> tuple[Flight, ...]:
    if not view.public.turns:
        return tuple(Flight(card, ("deck", "hand")) for card in view.hand)
    turn = view.public.turns[-1]
    seat = cast.anchor(turn.seat)
    if turn.thrown:
        return tuple(Flight(card, (seat, "pile")) for card in turn.thrown)
    return (Flight(turn.taken or view.drawn, ("pile" if turn.taken else "deck", seat)),)


def verdict(public: Public, showdown: Showdown, cast: Cast) -> str:
    if public.over and public.match:
        return cast.win(winners(public), "the match")
    return cast.win(showdown.winners, "the round")


def reason(public: Public, showdown: Showdown, cast: Cast) -> str:
    best = total(showdown.hands[showdown.winners[0]] or ())
    if showdown.declarer is None:
        told = f"Nobody declared in {TURNS_EACH} turns. {cast.list(showdown.winners)} had the least: {best}."
    else:
        called = total(showdown.hands[showdown.declarer] or ())
        told = f"{cast.name(showdown.declarer)} declared on {called}"
        if not showdown.beaten:
            told += ", and every other hand was higher."
        elif best == called:
            told += f", but {cast.list(showdown.winners)} had {best} too. A tie goes against the declarer."
        else:
            told += f", but {cast.list(showdown.winners)} had only {best}."
        if showdown.beaten and public.match:
            told += f" That costs {BEATEN_PENALTY} more."
    if public.match and (gone := set(public.dealt_in) - set(public.survivors)):
        told += f" {cast.list(gone)} went over {OUT_ABOVE} and out."
        if not public.survivors:
            told += " With nobody left in, the lowest score wins."
    return told


def shown_hands(showdown: Showdown, cast: Cast) -> tuple[ShownHand, ...]:
    hands = [
        ShownHand(cast.name(seat), cards, total(cards), seat == showdown.declarer, seat in showdown.winners)
        for seat, cards in enumerate(showdown.hands)
        if cards is not None
    ]
    return tuple(sorted(hands, key=lambda hand: (hand.total, not hand.won)))


def sheet(public: Public, cast: Cast) -> tuple[SheetRow, ...]:
    if not public.match:
        return ()
    return tuple(
        SheetRow(cast.name(seat), tuple(row.added[seat] for row in public.sheet), score, score > OUT_ABOVE)
        for seat, score in enumerate(public.scores)
    )
