"""Chinese Ten's score pad. `static/js/pad-chinese-ten.js` is its twin in the browser."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product

from play.catalog import CHINESE_TEN
from play.common.forms import spelled
from play.common.refused import Refused
from play.engine import chinese_ten
from play.engine.chinese_ten import HOUSE_RULES, OPTIONS, PLAYERS, RED_FIVES, RED_FIVES_PAYMENT, Public
from play.engine.game import Options
from play.scenes.chinese_ten import SCORINGS, VERDICTS
from play.scenes.scene import PlayerNames
from play.words import Wording, _, translate
from play.words.joining import FULL_STOP, NEXT_SENTENCE, joined, listed
from play.words.numbers import FRACTIONS, signed
from rules.pads.pad import Line, Pad

SCORING_RULES = ("red-fives", "spade-ace")  # the other house rules make no difference to a pad
BELOW_ZERO = re.compile(r"\s*[-−－]")
WORDINGS = {
    "heading": Wording("Game %(number)d"),
    "box_label": Wording("%(name)s, game %(number)d"),
    "declarer_label": Wording("Double red five"),
    "miscounted": Wording("These add up to %(counted)d, but the pack holds %(pack)d. Count again."),
    "below_zero": Wording(
        "Write the points in the cards, and say who took the red fives. The pad makes the payment."
    ),
    "absent_taker": Wording("%(name)s is not in this game, so nobody is paid."),
    "too_few": Wording("%(name)s can’t have taken both red fives with only %(points)d."),
    "paid": Wording("Each rival pays %(name)s %(payment)d, so the scores are %(scores)s."),
    "one_wins": VERDICTS.one_wins,
    "several_share": VERDICTS.several_share,
    "circle": Wording("Games %(first)d to %(last)d make a full circle."),
    "circle_won": Wording("%(name)s wins it, with %(total)s."),
    "circle_shared": Wording("%(names)s share it, with %(total)s."),
}


def rules_for(players: int, options: Options) -> dict[str, object]:
    public = chinese_ten.empty_table(players, options)
    return {
        "obstacle": translate(chinese_ten.obstacle(players, options)),
        "pack": public.worth(public.pack),
        "redFives": public.worth(RED_FIVES),
        "fractions": [FRACTIONS.get(Fraction(shares, players)) for shares in range(players)],
    }


def rules_for_script() -> dict[str, object]:
    """`tables` goes by the answers to all of the pad's questions, as in “2 standard off on”."""
    choices = {**OPTIONS, **{name: HOUSE_RULES[name] for name in SCORING_RULES}}
    tables = {
        " ".join([str(players), *values]): rules_for(players, dict(zip(choices, values, strict=True)))
        for players in PLAYERS
        for values in product(*choices.values())
    }
    return {"tables": tables, "payment": RED_FIVES_PAYMENT, "belowZero": BELOW_ZERO.pattern}


def add_up(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, PLAYERS, rules=rules_for_script(), wordings=WORDINGS)
    scoring = pad.choose("scoring", _("Scoring"), SCORINGS)
    options = {"scoring": scoring, **pad.choose_house_rules(CHINESE_TEN.house_rules, *SCORING_RULES)}
    players = len(pad.names)
    public = chinese_ten.empty_table(players, options)
    pad.declarers_shown = "red-fives" in public.rules
    games: list[list[Fraction]] = []  # each player's distance from break-even, in each game so far

    def score(line: Line) -> bool:
        if why := chinese_ten.obstacle(players, options):
            raise Refused(why)
        if (points := card_points(pad, line, public)) is None:
            return False
        scores, notes = after_payment(pad, line, public, points)
        games.append([each - public.break_even for each in scores])
        line.show(dict(enumerate(map(signed, totals(games)))))
        best = [seat for seat, each in enumerate(scores) if each == max(scores)]
        notes.append(FULL_STOP(headline=PlayerNames(pad.names, None).verdict(best, VERDICTS)))
        if line.number % players == 0:
            notes.append(pad.say("circle", first=line.number - players + 1, last=line.number))
            notes.append(circle_verdict(pad, totals(games[-players:])))
        line.note = joined(NEXT_SENTENCE, notes)
        return True

    return pad.fill(score)


def card_points(pad: Pad, line: Line, public: Public) -> list[int] | None:
    if "red-fives" in public.rules and any(BELOW_ZERO.match(cell.typed) for cell in line.cells):
        raise Refused(pad.say("below_zero"))
    if (points := line.numbers(pack := public.worth(public.pack))) is None:
        return None
    if (counted := sum(points.values())) != pack:
        raise Refused(pad.say("miscounted", counted=counted, pack=pack))
    return list(points.values())


def after_payment(pad: Pad, line: Line, public: Public, points: list[int]) -> tuple[list[int], list[str]]:
    """A game's scores, and what there is to say about the red fives."""
    if "red-fives" not in public.rules or line.declarer not in line.candidates:
        return points, []
    name = line.candidates[line.declarer]
    if (taker := spelled(range(len(points))).get(line.declarer)) is None:
        return points, [pad.say("absent_taker", name=name)]
    if points[taker] < public.worth(RED_FIVES):
        raise Refused(pad.say("too_few", name=name, points=points[taker]))
    scores = [each + replace(public, paid=taker).payment(seat) for seat, each in enumerate(points)]
    written = listed(str(each).replace("-", "−") for each in scores)
    return scores, [pad.say("paid", name=name, payment=RED_FIVES_PAYMENT, scores=written)]


def totals(games: list[list[Fraction]]) -> list[Fraction]:
    return [sum(column, Fraction(0)) for column in zip(*games, strict=True)]


def circle_verdict(pad: Pad, circle: list[Fraction]) -> str:
    best = max(circle)
    winners = [name for name, total in zip(pad.names, circle, strict=True) if total == best]
    if len(winners) > 1:
        return pad.say("circle_shared", names=listed(winners), total=signed(best))
    return pad.say("circle_won", name=winners[0], total=signed(best))
