"""The Chinese Ten table, in words and pieces."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from play.engine.cards import RANKS, Card, Cards, signs
from play.engine.chinese_ten import Public, Step, View, best_capture_points, captures, partner, winners
from play.engine.game import Move
from play.scenes.scene import Flight, PlayerNames, Scene, SeatSummary, Slot, Winnings, spoken

SCORINGS: dict[str | int, str] = {
    "standard": "Standard",
    "taiwan": "Taiwan",
    "red-frog": "Red Frog Black Frog",
}
FRACTIONS = {Fraction(0): "", Fraction(1, 3): "⅓", Fraction(1, 2): "½", Fraction(2, 3): "⅔"}


class RecapStep(NamedTuple):
    """A step of the latest turn."""

    verb: str
    card: Card
    taken: Cards
    outcome: str


class Board(NamedTuple):
    deck_size: int
    layout: tuple[Slot, ...]
    recap_name: str
    recap: tuple[RecapStep, ...]
    own: SeatSummary | None


class Standing(NamedTuple):
    name: str
    score: int
    margin: str
    cards: Cards  # those that scored
    won: bool


class Reveal(NamedTuple):
    standings: tuple[Standing, ...]
    recap_name: str
    recap: tuple[RecapStep, ...]


def build_scene(view: View, moves: Sequence[Move], names: PlayerNames) -> Scene:
    public = view.public
    places = tuple(seat_summary(view, seat) for seat in range(len(public.won)))
    progress = f"{SCORINGS[public.scoring]} scoring"
    player = names.name(public.mover if public.undecided or not public.steps else public.steps[-1].seat)
    winnings = tuple(
        Winnings(
            names.name(seat), public.worth(cards), tuple(slot_with_points(public, card) for card in cards)
        )
        for seat, cards in enumerate(public.won)
    )
    if public.over:
        news = (
            f"The pack holds {sum(public.scores)} points, so break-even is {mixed_number(public.break_even)}."
        )
        reveal = Reveal(final_standings(public, names), player, recap(public))
        return Scene(progress, names.win(winners(public), "the game"), news, places, ended=True, board=reveal)
    return Scene(
        progress=progress,
        prompt=prompt_line(public, moves, names),
        news=news_line(public, player, names),
        places=places,
        hand=tuple(hand_slot(public, card, Move("play", (card,)) in moves) for card in view.hand),
        flights=tuple(card_flights(view, names)),
        winnings=winnings,
        board=Board(
            view.deck_size,
            tuple(layout_slot(public, card, Move("take", (card,)) in moves) for card in public.layout),
            player,
            recap(public),
            own=None if view.seat is None else places[view.seat],
        ),
    )


def prompt_line(public: Public, moves: Sequence[Move], names: PlayerNames) -> str:
    if not moves:
        return f"{names.name(public.mover)} is {'choosing' if public.undecided else 'playing'}…"
    if public.undecided:
        return f"Choose what your {public.undecided.sign} takes"
    if any(captures(move.cards[0], public.layout) for move in moves):
        return "Play a card. Raised ones capture"
    return "Nothing captures. Lay a card down"


def slot_with_points(public: Public, card: Card) -> Slot:
    return Slot(card, points=public.worth((card,)))


def hand_slot(public: Public, card: Card, playable: bool) -> Slot:
    slot, ways = slot_with_points(public, card), captures(card, public.layout)
    if not playable:
        return slot
    if not ways:
        return slot._replace(move=f"play {card}")
    return slot._replace(
        move=f"play {card}",
        mark=f"+{best_capture_points(public, card)}",
        aims=RANKS[partner(card.rank)],
        aside="takes " + " or ".join(map(spoken, ways)),
    )


def layout_slot(public: Public, card: Card, takeable: bool) -> Slot:
    slot = slot_with_points(public, card)
    return slot._replace(move=f"take {card}", mark="take") if takeable else slot


def seat_summary(view: View, seat: int) -> SeatSummary:
    public = view.public
    steps = [step for step in public.steps if step.seat == seat]
    turn = steps[-1:] if len(steps) % 2 else steps[-2:]
    last_move = ", ".join(
        f"{step.card.sign} took {signs(step.taken)}" if step.taken else f"{step.card.sign} stayed"
        for step in turn
    )
    return SeatSummary(view.hand_sizes[seat], str(public.worth(public.won[seat])), last_move)


def latest_turn(public: Public) -> tuple[Step, ...]:
    if not public.undecided:
        return public.steps[-2:]
    return public.steps[-1:] if public.flipping else ()


def recap(public: Public) -> tuple[RecapStep, ...]:
    steps = [
        (step.card, step.taken, f"+{public.worth((step.card, *step.taken))}" if step.taken else "stays")
        for step in latest_turn(public)
    ]
    if public.undecided:
        steps.append((public.undecided, (), "choose"))
    return tuple(RecapStep(verb, *step) for verb, step in zip(("played", "flipped"), steps, strict=False))


def news_line(public: Public, player: str, names: PlayerNames) -> str:
    if not (steps := recap(public)):
        if public.won[-1]:
            return f"{names.name(len(public.won) - 1)} dealt four of a kind to the layout, and took them."
        return "The cards are dealt."
    told = (
        f"{step.verb} the {step.card.name}" + (f", taking {spoken(step.taken)}" if step.taken else "")
        for step in steps
    )
    return f"{player} {', and '.join(told)}."


def card_flights(view: View, names: PlayerNames) -> Iterator[Flight]:
    """The steps of the last move: a whole turn, or as much of it as followed a choice."""
    public, turn = view.public, latest_turn(view.public)
    if not turn and not public.undecided:
        yield from (Flight(card, ("deck", "hand")) for card in view.hand)
        return
    seat = public.mover if public.undecided else turn[0].seat
    sources, pile = (names.anchor(seat), "deck"), "won" if seat == view.seat else names.anchor(seat)
    first = max((number for number, step in enumerate(turn) if step.chosen), default=0)
    beat = 0
    for source, step in list(zip(sources, turn, strict=False))[first:]:
        source = "recap" if step.chosen else source
        if step.taken:
            fleeting = first == 0 and turn[0].card in step.taken
            target = "layout" if fleeting else str(step.taken[0])
            yield Flight(step.card, (source, target, pile), beat)
            yield from (Flight(card, (target, pile), beat + 1) for card in step.taken if not fleeting)
        elif step.card in turn[-1].taken:  # laid down, only for the flip to take it
            yield Flight(step.card, (source, "layout", "layout", pile), beat)
        else:
            yield Flight(step.card, (source, "layout"), beat)
        beat += 2 if step.taken else 1
    if public.undecided:
        yield Flight(public.undecided, (sources[len(turn)], "recap"), beat)


def final_standings(public: Public, names: PlayerNames) -> tuple[Standing, ...]:
    rows = [
        Standing(
            names.name(seat),
            score,
            margin(score - public.break_even, seat in winners(public)),
            tuple(card for card in public.won[seat] if public.worth((card,))),
            seat in winners(public),
        )
        for seat, score in enumerate(public.scores)
    ]
    return tuple(sorted(rows, key=lambda row: -row.score))


def margin(distance: Fraction, won: bool) -> str:
    if distance > 0:
        return f"{'won' if won else 'up'} by {mixed_number(distance)}"
    return f"lost by {mixed_number(-distance)}" if distance else "broke even"


def mixed_number(number: Fraction) -> str:
    """`72⅔`"""
    return f"{int(number) or ''}{FRACTIONS[number % 1]}"


def signed(number: Fraction) -> str:
    return f"{'−' if number < 0 else '+'}{mixed_number(abs(number))}" if number else "0"
