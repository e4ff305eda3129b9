"""UnderTen's coach: the hard bot's judgement, with its reasons."""

from functools import cached_property

from play.bots.underten.declaring import DeclaringOdds, declaring_odds
from play.bots.underten.lookahead import Lookahead
from play.bots.underten.reading import POINTS, read
from play.bots.underten.simple import shortest_rival
from play.coach import Advice, Mistake, Position, count, how_often
from play.engine.cards import RANK_NAMES, Cards, signs
from play.engine.game import Move
from play.engine.underten import BEATEN_PENALTY, DECLARE, DRAW_DECK, DRAW_DISCARD, View, total

CLEAR_LOSS = 1.5  # points
POINTS_FOR_A_WIN = {True: 70, False: 25}  # in a match and in a round, to rank chances among points
RISKY, RECKLESS = 0.15, 0.4  # as chances of being beaten


def advise(position: Position) -> Advice:
    advice = Analysis(position, effort=2).advice()
    return before_declaring(advice) if DECLARE in position.moves and advice.move != DECLARE else advice


def criticise(position: Position, made: Move) -> Mistake | None:
    judge = Analysis(position, effort=6)
    better = judge.advice()
    cost = judge.loss(made, better.move)
    fault = judge.fault(made, better.move) if cost >= CLEAR_LOSS else None
    return fault and Mistake(cost, *fault, before_declaring(better) if made == DECLARE else better)


def before_declaring(advice: Advice) -> Advice:
    return advice._replace(reason=f"Get lower before you declare. {advice.reason}")


class Analysis:
    def __init__(self, position: Position, effort: int) -> None:
        self.position, self.effort = position, effort
        self.view: View = position.view
        self.reading = read(self.view)
        shaper = Lookahead(self.view, self.reading)
        self.cost, self.gifts = shaper.cost, shaper.gifts
        self.held = total(self.view.hand)

    @cached_property
    def declaring_odds(self) -> DeclaringOdds:
        return declaring_odds(self.view, self.reading, self.position.rng, self.effort)

    def advice(self) -> Advice:
        others = [move for move in self.position.moves if move != DECLARE]
        if not others:
            return Advice(DECLARE, "Your hand is empty, so declare on 0.")
        if DECLARE in self.position.moves and self.declaring_odds.gain > 0:
            return Advice(DECLARE, f"Declare on {self.held}. {self.risk()}")
        move = min(others, key=self.cost)
        return Advice(move, self.throwing(move.cards) if move.cards else self.drawing(move))

    def loss(self, made: Move, better: Move) -> float:
        if made == better:
            return 0
        if DECLARE in (made, better):
            loss = abs(self.declaring_odds.gain) * POINTS_FOR_A_WIN[self.view.public.match]
            reckless = made == DECLARE and self.declaring_odds.beaten >= RECKLESS
            return (
                loss + CLEAR_LOSS * reckless
            )  # even where waiting was little better, it is the thing to learn
        return self.cost(made) - self.cost(better)

    def risk(self) -> str:
        rival = shortest_rival(self.view)
        size = self.view.hand_sizes[rival]
        holding = f"{'down to' if size <= 3 else 'holding'} {count(size, 'card')}"
        return f"With {self.position.names[rival]} {holding}, that is beaten {how_often(self.declaring_odds.beaten)}."

    def drawing(self, move: Move) -> str:
        top, deck = self.view.public.pile[-1], self.reading.deck
        average = round(sum(chance * points for chance, points in zip(deck, POINTS, strict=True)))
        if move == DRAW_DECK:
            pairs = sum(deck[rank] for rank in {card.rank for card in self.view.hand})
            return f"Draw from the deck, where a card matches one of yours {how_often(pairs)}."
        if kin := self.held_of_rank(top.rank):
            return (
                f"Take the {top.sign}. It makes a set with your {signs(kin)}, and a set leaves in one throw."
            )
        if POINTS[top.rank] < average:
            return (
                f"Take the {top.sign}: {count(POINTS[top.rank], 'point')}, where the deck averages {average}."
            )
        return f"Take the {top.sign}. The cards left in the deck are unlikely to suit you better."

    def throwing(self, cards: Cards) -> str:
        heaviest = max((move.cards for move in self.position.moves), key=total)
        gifts = (self.gift(move.cards) for move in self.position.moves if total(move.cards) >= total(cards))
        if not self.gift(cards) and (gift := max(gifts)):
            why = gift
        elif total(cards) == total(heaviest):
            why = f"That sheds {count(total(cards), 'point')}, the most that you can."
        elif self.gifts[heaviest[0].rank] > self.gifts[cards[0].rank]:
            why = f"The {signs(heaviest)} is more likely to help the next player."
        else:
            why = f"Keep the {signs(heaviest)} for now: it has better chances of growing into a set."
        return f"Throw the {signs(cards)}. {why}"

    def fault(self, made: Move, better: Move) -> tuple[str, str] | None:
        """None for a loss that no plain reason explains."""
        top = self.view.public.pile[-1] if self.view.public.pile else None
        if made == DECLARE:
            return self.early_declaration()
        if better == DECLARE:
            caught = f"about {self.declaring_odds.rivals_total:.0f} points"
            return "A chance to declare", f"You drew on {self.held}, while each rival probably held {caught}."
        if top and made == DRAW_DECK:
            lesson = "A set passed up" if self.held_of_rank(top.rank) else "A good card passed up"
            return lesson, f"You drew from the deck with the {top.sign} on the pile."
        if top and made == DRAW_DISCARD and not self.held_of_rank(top.rank):
            return (
                "A discard that didn’t help",
                f"You took the {top.sign}, which matched nothing in your hand.",
            )
        return self.poor_throw(made.cards, better.cards) if made.cards else None

    def early_declaration(self) -> tuple[str, str]:
        told = f"You declared on {self.held}. {self.risk()}"
        if self.declaring_odds.beaten >= RISKY:
            penalty = f" Being beaten costs {BEATEN_PENALTY} more." if self.view.public.match else ""
            return "A risky declaration", told + penalty
        if self.view.public.match:
            told += (
                f" But the {self.held} goes on your score even when it stands, and there was time to cut it."
            )
        return "An early declaration", told

    def poor_throw(self, thrown: Cards, better: Cards) -> tuple[str, str] | None:
        told = f"You threw the {signs(thrown)}"
        if thrown[0].rank == better[0].rank and len(thrown) < len(better):
            return "A set split up", f"{told}, but all cards of one rank can go together."
        if total(thrown) < total(better):
            lesson = "A set held too long" if len(better) > 1 else "A high card kept"
            return (
                lesson,
                f"{told}, worth {total(thrown)}, and kept the {signs(better)}, worth {total(better)}.",
            )
        return ("A gift to a rival", f"{told}, which the next player wanted.") if self.gift(thrown) else None

    def gift(self, thrown: Cards) -> str:
        seat, rival = next(iter(self.reading.rivals.items()))
        taken = [card for card in rival.known if card.rank == thrown[0].rank]
        name, rank = self.position.names[seat], RANK_NAMES[thrown[0].rank]
        return (
            f"{name} took the {taken[0].sign} and plays next, so another {rank} makes them a set."
            if taken
            else ""
        )

    def held_of_rank(self, rank: int) -> Cards:
        return tuple(card for card in self.view.hand if card.rank == rank)
