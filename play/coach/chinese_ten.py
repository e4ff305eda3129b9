"""Chinese Ten's coach: the hard bot's judgement, with its reasons."""

from play.bots.chinese_ten.hard import Simulation, hard, rank_and_worth
from play.bots.chinese_ten.simple import takers
from play.coach import Advice, Mistake, Position, count
from play.engine.cards import Card, Cards, signs
from play.engine.chinese_ten import View, best_capture_points, captures
from play.engine.game import Move

CLEAR_LOSS = 3  # points
DEALS = 600  # new ones, since the better move was picked for doing well on the first


def advise(position: Position) -> Advice:
    move = hard(position.view, position.moves, position.rng)
    return Advice(move, reason_for(position.view, move.cards[0]))


def criticise(position: Position, made: Move) -> Mistake | None:
    view: View = position.view
    better = advise(position)
    if rank_and_worth(view, made) == rank_and_worth(view, better.move):
        return None
    if view.public.undecided:
        taken = view.public.worth(made.cards)
        told = f"You took the {signs(made.cards)}, worth {taken}."
        return Mistake(view.public.worth(better.move.cards) - taken, "The poorer of two cards", told, better)
    scores = Simulation(view, position.rng).run([made, better.move], DEALS)
    cost = scores[better.move] - scores[made]
    if cost < CLEAR_LOSS or not (found := fault(view, made.cards[0], better.move.cards[0])):
        return None
    reason = f"{better.reason} Over {DEALS} likely deals, that scored {cost:.0f} points more on average."
    return Mistake(cost, *found, better._replace(reason=reason))


def reason_for(view: View, card: Card) -> str:
    public = view.public
    if public.undecided:
        return f"Take the {card.sign}. No other choice is worth more."
    if taken := best_capture(view, card):
        told = f"Play the {card.sign} and take the {signs(taken)}, "
        told += f"for {count(best_capture_points(public, card), 'point')}."
        richest = max(view.hand, key=lambda other: best_capture_points(public, other))
        if best_capture_points(public, richest) > best_capture_points(public, card) and not takers(
            view, best_capture(view, richest)[0]
        ):
            told += f" The {signs(best_capture(view, richest))} can wait, since nobody else can take it."
        return told
    if not (rivals := takers(view, card)):
        return f"Lay the {card.sign} down. No card that you can’t see could take it."
    most = max(public.worth((card, taker)) for taker in rivals)
    prize = f"{count(most, 'point')} at most" if most else "nothing"
    return f"Lay the {card.sign} down. If another card takes it, that wins {prize}."


def fault(view: View, made: Card, better: Card) -> tuple[str, str] | None:
    """None for a loss that no plain reason explains."""
    public, taken, missed = view.public, best_capture(view, made), best_capture(view, better)
    told = f"You took the {signs(taken)} with the {made.sign}" if taken else f"You laid the {made.sign} down"
    if taken and not takers(view, taken[0]):
        return "A capture that could wait", f"{told}. Nobody else could have taken it, so there was no hurry."
    if missed and missed != taken and best_capture_points(public, better) > best_capture_points(public, made):
        lesson = "The smaller capture" if taken else "A capture passed up"
        return lesson, f"{told}, and left the {signs(missed)} in the layout."
    if not taken and public.worth((made,)) > public.worth((better,)):
        return (
            "Points left lying",
            f"{told}, offering its {public.worth((made,))} points to any card that matches.",
        )
    prize = max(takers(view, made), key=lambda card: public.worth((card,)), default=None)
    if prize and (points := public.worth((prize,))):
        return (
            "A card worth keeping",
            f"{told}. The {made.sign} could have waited for the {prize.sign}, worth {points}.",
        )
    return None


def best_capture(view: View, card: Card) -> Cards:
    return max(captures(card, view.public.layout), key=view.public.worth, default=())
