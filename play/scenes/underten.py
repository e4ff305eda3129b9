"""The UnderTen table, in words and pieces."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from play.engine.cards import RANK_NAMES, RANK_PLURALS, Card, Cards, signs, spell
from play.engine.game import Move, Options
from play.engine.underten import (
    BEATEN_PENALTY,
    DECLARE,
    DRAW_DECK,
    TURNS_EACH,
    Public,
    Showdown,
    Turn,
    View,
    total,
    winners,
)
from play.scenes.lessons.underten import course
from play.scenes.scene import (
    CARDS_ARE_DEALT,
    Flight,
    Highlight,
    PlayerNames,
    Scene,
    SeatSummary,
    Slot,
    Verdicts,
    same_for_each_viewer,
    spoken,
)
from play.words import Message, Wording, _, ngettext, pgettext
from play.words.joining import sentences

ROUND_VERDICTS = Verdicts(
    Wording("You win the round"), Wording("%(name)s wins the round"), Wording("%(names)s share the round")
)
MATCH_VERDICTS = Verdicts(
    Wording("You win the match"), Wording("%(name)s wins the match"), Wording("%(names)s share the match")
)
THROW_A_SET = {
    2: Wording("Throw two %(ranks)s"),
    3: Wording("Throw three %(ranks)s"),
    4: Wording("Throw four %(ranks)s"),
}
YOU_DREW = Wording("You drew the %(card)s, and hold %(total)d.")
SOMEONE_DREW = Wording("%(name)s drew the %(card)s, and holds %(total)d.")
NEW = pgettext("a card just drawn", "new")


class Board(NamedTuple):
    deck_size: int
    top: Card | None  # of the discard pile
    beneath: bool
    may_draw: bool
    seat: int | None
    playing: bool
    total: int
    score: int | None
    may_declare: bool
    may_throw: bool


class ShownHand(NamedTuple):
    seat: int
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
    places = seat_summaries(public, view.hand_sizes)
    if showdown := public.showdown:
        reveal = Reveal(
            showdown_reason(public, showdown, names),
            showdown_hands(showdown, names),
            score_sheet(public, names),
        )
        return Scene(
            progress_line(public),
            verdict_line(public, showdown, names),
            reveal.reason,
            places,
            ended=True,
            board=reveal,
            highlights=highlights(public, showdown, names),
        )
    throwing, held = bool(moves) and public.has_drawn, total(view.hand)
    playing = view.seat in public.dealt_in
    scored = view.seat if playing else names.you  # an onlooker is not out, whoever they look through
    return Scene(
        progress=progress_line(public),
        prompt=prompt_line(view, moves, names),
        news=news_line(view, names),
        places=places,
        hand=slots_to_throw(view) if throwing else slots(view.hand),
        flights=card_flights(view, names),
        offers={spell(move.cards): offer(held, move.cards) for move in moves if move.cards},
        board=Board(
            deck_size=view.deck_size,
            top=public.pile[-1] if public.pile else None,
            beneath=len(public.pile) > 1,
            may_draw=DRAW_DECK in moves,
            seat=view.seat,
            playing=playing,
            total=held,
            score=public.scores[scored] if public.match and scored is not None else None,
            may_declare=DECLARE in moves,
            may_throw=throwing,
        ),
        course=partial(course, view, moves),
    )


@same_for_each_viewer
def progress_line(public: Public) -> Message:
    if not public.showdown:
        return turn_line(public.round if public.match else 0, public.lap, public.limit)
    if public.match:
        return _("Round %(round)d · out over %(limit)d", round=public.round, limit=public.limit)
    return _("Single round")


@lru_cache(maxsize=1024)
def turn_line(round_number: int, lap: int, limit: int) -> Message:
    in_a_match = Wording("Round %(round)d · turn %(turn)d of %(turns)d · out over %(limit)d")
    wording = in_a_match if round_number else Wording("Turn %(turn)d of %(turns)d")
    return wording(round=round_number, turn=lap, turns=TURNS_EACH, limit=limit)


def prompt_line(view: View, moves: Sequence[Move], names: PlayerNames) -> Message:
    public = view.public
    if not moves:
        return waiting_line(public, names.names[public.mover])
    if public.has_drawn:
        return _("Choose what to throw")
    if not view.hand:
        return _("No cards left: declaring on 0")
    return _("Declare, or draw a card") if DECLARE in moves else _("Tap the deck or the pile to draw")


@same_for_each_viewer
def waiting_line(public: Public, mover: str) -> Message:
    waiting = Wording("%(name)s is throwing…") if public.has_drawn else Wording("%(name)s is drawing…")
    return waiting(name=mover)


@lru_cache(maxsize=4096)
def slots(hand: Cards) -> tuple[Slot, ...]:
    return tuple(map(Slot, hand))


def slots_to_throw(view: View) -> tuple[Slot, ...]:
    sets = {rank: spell(cards) for rank, cards in groupby(sorted(view.hand), lambda card: card.rank)}
    return tuple(
        Slot(card, choosable=True, brings=sets[card.rank], mark=NEW if card == view.drawn else "")
        for card in view.hand
    )


def offer(held: int, thrown: Cards) -> tuple[str, str]:
    """What the Throw button and the hand's total say while these cards are chosen."""
    return throw_label(thrown[0].rank, len(thrown)), f"{held} → {held - total(thrown)}"


@cache
def throw_label(rank: int, count: int) -> Message:
    if count > 1:
        return THROW_A_SET[count](ranks=RANK_PLURALS[rank])
    return _("Throw the %(rank)s", rank=RANK_NAMES[rank])


@same_for_each_viewer
def seat_summaries(public: Public, hand_sizes: tuple[int, ...]) -> tuple[SeatSummary, ...]:
    return tuple(seat_summary(public, seat, cards) for seat, cards in enumerate(hand_sizes))


def seat_summary(public: Public, seat: int, cards: int) -> SeatSummary:
    score = str(public.scores[seat]) if public.match else ""
    if seat not in public.dealt_in:
        return SeatSummary(0, score, _("out of the match"), out=True)
    for turn in reversed(public.turns):
        if turn.seat == seat:
            return summary_after(turn, cards, score)
    return SeatSummary(cards, score)


@lru_cache(maxsize=4096)
def summary_after(turn: Turn, cards: int, score: str) -> SeatSummary:
    took = _("took %(card)s", card=turn.taken.sign) if turn.taken else ""
    if turn.thrown:
        return SeatSummary(cards, score, _("threw %(cards)s", cards=signs(turn.thrown)), took)
    return SeatSummary(cards, score, "" if took else _("drew a card"), took)


def news_line(view: View, names: PlayerNames) -> Message:
    if not view.public.turns:
        return CARDS_ARE_DEALT
    if view.drawn:
        drew = SOMEONE_DREW if names.onlooker else YOU_DREW
        return drew(name=names.name(view.public.mover), card=view.drawn.name, total=total(view.hand))
    turn = view.public.turns[-1]
    return turn_news(turn, names.name(turn.seat))


@lru_cache(maxsize=8, typed=True)  # for the viewers of one move
def turn_news(turn: Turn, name: str) -> Message:
    values = {"name": name, "taken": turn.taken.name if turn.taken else "", "thrown": spoken(turn.thrown)}
    if turn.taken and turn.thrown:
        return _("%(name)s took the %(taken)s and threw %(thrown)s.", **values)
    if turn.taken:
        return _("%(name)s took the %(taken)s.", **values)
    if turn.thrown:
        return _("%(name)s drew from the deck and threw %(thrown)s.", **values)
    return _("%(name)s drew from the deck.", **values)


def card_flights(view: View, names: PlayerNames) -> tuple[Flight, ...]:
    if not view.public.turns:
        return tuple(Flight(card, ("deck", "hand")) for card in view.hand)
    turn = view.public.turns[-1]
    seat = names.anchor(turn.seat)
    if turn.thrown:
        return tuple(Flight(card, (seat, "pile")) for card in turn.thrown)
    return (Flight(turn.taken or view.drawn, ("pile" if turn.taken else "deck", seat)),)


def verdict_line(public: Public, showdown: Showdown, names: PlayerNames) -> Message:
    if public.over and public.match:
        return names.verdict(winners(public), MATCH_VERDICTS)
    return names.verdict(showdown.winners, ROUND_VERDICTS)


def highlights(public: Public, showdown: Showdown, names: PlayerNames) -> tuple[Highlight, ...]:
    won = names.cheer(winners(public) if public.over else showdown.winners, public.round)
    return (Highlight("beaten", public.round), *won) if showdown.beaten else won


def showdown_reason(public: Public, showdown: Showdown, names: PlayerNames) -> Message:
    said = [how_it_was_won(showdown, names)]
    if showdown.beaten and public.match:
        said.append(_("That costs %(penalty)d more.", penalty=BEATEN_PENALTY))
    if public.match and (gone := set(public.dealt_in) - set(public.survivors)):
        said.append(_("%(names)s went over %(limit)d and out.", names=names.list(gone), limit=public.limit))
        if not public.survivors:
            said.append(_("With nobody left in, the lowest score among those who went out last wins."))
    return sentences(*said)


def how_it_was_won(showdown: Showdown, names: PlayerNames) -> Message:
    best = total(showdown.hands[showdown.winners[0]] or ())
    values: dict[str, str | int] = {"names": names.list(showdown.winners), "best": best}
    if showdown.declarer is None:
        return _(
            "Nobody declared in %(turns)d turns. %(names)s had the least: %(best)d.",
            turns=TURNS_EACH,
            **values,
        )
    declared = total(showdown.hands[showdown.declarer] or ())
    values |= {
        "name": names.name(showdown.declarer),
        "names": names.list(showdown.winners, within=True),
        "total": declared,
    }
    if not showdown.beaten:
        return _("%(name)s declared on %(total)d, and every other hand was higher.", **values)
    if best == declared:
        return _(
            "%(name)s declared on %(total)d, but %(names)s had %(best)d too. "
            "A tie goes against the declarer.",
            **values,
        )
    return _("%(name)s declared on %(total)d, but %(names)s had only %(best)d.", **values)


def showdown_hands(showdown: Showdown, names: PlayerNames) -> tuple[ShownHand, ...]:
    hands = [
        ShownHand(
            seat, names.name(seat), cards, total(cards), seat == showdown.declarer, seat in showdown.winners
        )
        for seat, cards in enumerate(showdown.hands)
        if cards is not None
    ]
    return tuple(sorted(hands, key=lambda hand: (hand.total, not hand.won)))


def score_sheet(public: Public, names: PlayerNames) -> tuple[SheetRow, ...]:
    if not public.match:
        return ()
    return tuple(
        SheetRow(
            names.name(seat), tuple(row.added[seat] for row in public.sheet), score, score > public.limit
        )
        for seat, score in enumerate(public.scores)
    )


def merit_in_words(options: Options, merit: tuple[int, int]) -> str:
    rounds, points = merit[0], -merit[1]
    if options["mode"] == "round":
        return _("%(total)d in hand", total=points)
    return ngettext(
        "lasted %(count)d round, on %(score)d", "lasted %(count)d rounds, on %(score)d", rounds, score=points
    )
