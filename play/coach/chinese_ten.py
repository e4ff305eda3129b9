"""Chinese Ten's coach: the hard bot's judgement, with its reasons."""

from play.bots.chinese_ten.hard import Simulation, hard, rank_and_worth
from play.bots.chinese_ten.simple import takers
from play.coach import Advice, Mistake, Position
from play.coach.wording import chinese_ten as say
from play.engine.cards import Card, Cards, signs
from play.engine.chinese_ten import View, best_capture_points, captures
from play.engine.game import Move
from play.words import Message
from play.words.joining import sentences

CLEAR_LOSS = 3  # points
DEALS = 600  # new ones, since the better move was picked for doing well on the first


def advise(position: Position[View]) -> Advice:
    move = hard(position.view, position.moves, position.rng)
    return Advice(move, reason_for(position.view, move.cards[0]))


def criticise(position: Position[View], made: Move) -> Mistake | None:
    view = position.view
    better = advise(position)
    if rank_and_worth(view, made) == rank_and_worth(view, better.move):
        return None
    if view.public.undecided:
        taken = view.public.worth(made.cards)
        told = say.CHOSE(card=signs(made.cards), points=taken)
        return Mistake(view.public.worth(better.move.cards) - taken, say.POORER_CARD(), told, better)
    scores = Simulation(view, position.rng).run([made, better.move], DEALS)
    cost = scores[better.move] - scores[made]
    if cost < CLEAR_LOSS or not (found := fault(view, made.cards[0], better.move.cards[0])):
        return None
    reason = sentences(better.reason, say.SCORED_MORE(deals=DEALS, points=round(cost)))
    return Mistake(cost, *found, better._replace(reason=reason))


def reason_for(view: View, card: Card) -> Message:
    public = view.public
    if public.undecided:
        return say.TAKE(card=card.sign)
    if taken := best_capture(view, card):
        points = best_capture_points(public, card)
        wording = say.CAPTURE if points else say.CAPTURE_FOR_NOTHING
        told = wording(card=card.sign, taken=signs(taken), count=points)
        richest = max(view.hand, key=lambda other: best_capture_points(public, other))
        if best_capture_points(public, richest) > points and not takers(view, best_capture(view, richest)[0]):
            return sentences(told, say.CAN_WAIT(cards=signs(best_capture(view, richest))))
        return told
    if not (rivals := takers(view, card)):
        return say.LAY_SAFELY(card=card.sign)
    most = max(public.worth((card, taker)) for taker in rivals)
    return say.LAY(card=card.sign, count=most) if most else say.LAY_WORTHLESS(card=card.sign)


def fault(view: View, made: Card, better: Card) -> tuple[Message, Message] | None:
    """A heading, and what the player did. None for a loss that no plain reason explains."""
    public, taken, missed = view.public, best_capture(view, made), best_capture(view, better)
    told = say.TOOK(taken=signs(taken), card=made.sign) if taken else say.LAID(card=made.sign)
    if taken and not takers(view, taken[0]):
        return say.CAPTURE_COULD_WAIT(), sentences(told, say.NO_HURRY())
    if missed and missed != taken and best_capture_points(public, better) > best_capture_points(public, made):
        if taken:
            return say.SMALLER_CAPTURE(), say.TOOK_AND_LEFT(
                taken=signs(taken), card=made.sign, left=signs(missed)
            )
        return say.CAPTURE_PASSED_UP(), say.LAID_AND_LEFT(card=made.sign, left=signs(missed))
    if not taken and public.worth((made,)) > public.worth((better,)):
        return say.POINTS_LEFT_LYING(), say.OFFERED_POINTS(card=made.sign, points=public.worth((made,)))
    prize = max(takers(view, made), key=lambda card: public.worth((card,)), default=None)
    if prize and (points := public.worth((prize,))):
        why = say.COULD_HAVE_WAITED(card=made.sign, prize=prize.sign, points=points)
        return say.CARD_WORTH_KEEPING(), sentences(told, why)
    return None


def best_capture(view: View, card: Card) -> Cards:
    return max(captures(card, view.public.layout), key=view.public.worth, default=())
