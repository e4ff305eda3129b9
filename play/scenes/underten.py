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
from play.scenes.scene import Flight, PlayerNames, Scene, SeatSummary, Slot, spoken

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


def build_scene(view: View, moves: Sequence[Move], names: PlayerNames) -> Scene:
    public = view.public
    places = tuple(seat_summary(view, seat) for seat in range(len(public.scores)))
    name = f"Round {public.round}" if public.match else "Single round"
    if showdown := public.showdown:
        reveal = Reveal(
            showdown_reason(public, showdown, names),
            showdown_hands(showdown, names),
            score_sheet(public, names),
        )
        return Scene(
            name, verdict_line(public, showdown, names), reveal.reason, places, ended=True, board=reveal
        )
    throwing = bool(moves) and public.has_drawn
    top = public.pile[-1] if public.pile else None
    return Scene(
        progress=f"{name} · turn {public.lap} of {TURNS_EACH}",
        prompt=prompt_line(view, moves, names),
        news=news_line(view, names),
        places=places,
        hand=tuple(slot(view, card, throwing) for card in view.hand),
        flights=card_flights(view, names),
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


def prompt_line(view: View, moves: Sequence[Move], names: PlayerNames) -> str:
    public = view.public
    if not moves:
        return f"{names.name(public.mover)} is {'throwing' if public.has_drawn else 'drawing'}…"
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


def seat_summary(view: View, seat: int) -> SeatSummary:
    public = view.public
    score = str(public.scores[seat]) if public.match else ""
    if seat not in public.dealt_in:
        return SeatSummary(0, score, "out of the match", out=True)
    turn = next((turn for turn in reversed(public.turns) if turn.seat == seat), None)
    return SeatSummary(view.hand_sizes[seat], score, *(last_move(turn) if turn else ("", "")))


@lru_cache(maxsize=4096)
def last_move(turn: Turn) -> tuple[str, str]:
    took = f"took {turn.taken.sign}" if turn.taken else ""
    return f"threw {signs(turn.thrown)}" if turn.thrown else "" if took else "drew a card", took


def news_line(view: View, names: PlayerNames) -> str:
    if not view.public.turns:
        return "The cards are dealt."
    turn = view.public.turns[-1]
    if view.drawn:
        return f"You drew the {view.drawn.name}, and hold {total(view.hand)}."
    return f"{names.name(turn.seat)} {told(turn)}."


def told(turn: Turn) -> str:
    drew = f"took the {turn.taken.name}" if turn.taken else "drew from the deck"
    return f"{drew} and threw {spoken(turn.thrown)}" if turn.thrown else drew


def card_flights(view: View, names: PlayerNames) -> tuple[Flight, ...]:
    if not view.public.turns:
        return tuple(Flight(card, ("deck", "hand")) for card in view.hand)
    turn = view.public.turns[-1]
    seat = names.anchor(turn.seat)
    if turn.thrown:
        return tuple(Flight(card, (seat, "pile")) for card in turn.thrown)
    return (Flight(turn.taken or view.drawn, ("pile" if turn.taken else "deck", seat)),)


def verdict_line(public: Public, showdown: Showdown, names: PlayerNames) -> str:
    if public.over and public.match:
        return names.win(winners(public), "the match")
    return names.win(showdown.winners, "the round")


def showdown_reason(public: Public, showdown: Showdown, names: PlayerNames) -> str:
    best = total(showdown.hands[showdown.winners[0]] or ())
    if showdown.declarer is None:
        told = f"Nobody declared in {TURNS_EACH} turns. {names.list(showdown.winners)} had the least: {best}."
    else:
        called = total(showdown.hands[showdown.declarer] or ())
        told = f"{names.name(showdown.declarer)} declared on {called}"
        if not showdown.beaten:
            told += ", and every other hand was higher."
        elif best == called:
            told += f", but {names.list(showdown.winners)} had {best} too. A tie goes against the declarer."
        else:
            told += f", but {names.list(showdown.winners)} had only {best}."
        if showdown.beaten and public.match:
            told += f" That costs {BEATEN_PENALTY} more."
    if public.match and (gone := set(public.dealt_in) - set(public.survivors)):
        told += f" {names.list(gone)} went over {OUT_ABOVE} and out."
        if not public.survivors:
            told += " With nobody left in, the lowest score wins."
    return told


def showdown_hands(showdown: Showdown, names: PlayerNames) -> tuple[ShownHand, ...]:
    hands = [
        ShownHand(names.name(seat), cards, total(cards), seat == showdown.declarer, seat in showdown.winners)
        for seat, cards in enumerate(showdown.hands)
        if cards is not None
    ]
    return tuple(sorted(hands, key=lambda hand: (hand.total, not hand.won)))


def score_sheet(public: Public, names: PlayerNames) -> tuple[SheetRow, ...]:
    if not public.match:
        return ()
    return tuple(
        SheetRow(names.name(seat), tuple(row.added[seat] for row in public.sheet), score, score > OUT_ABOVE)
        for seat, score in enumerate(public.scores)
    )
