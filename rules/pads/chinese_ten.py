"""Chinese Ten's score pad."""

from collections.abc import Mapping
from fractions import Fraction

from play.engine import chinese_ten
from play.engine.cards import PACK
from play.scenes import chinese_ten as chinese_ten_scene
from play.scenes.scene import PlayerNames
from play.tables.table import Refused
from rules.pads.pad import Line, Pad


def add_up(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, "Game", chinese_ten.PLAYERS)
    scoring = str(pad.choose("scoring", "Scoring", chinese_ten_scene.SCORINGS))
    public = chinese_ten.Public(scoring, (), ((),) * len(pad.names))
    balance = [Fraction(0)] * len(pad.names)

    def score(line: Line) -> bool:
        if why := chinese_ten.obstacle(len(pad.names), {"scoring": scoring}):
            raise Refused(why)
        if (scores := line.numbers()) is None:
            return False
        if (counted := sum(scores.values())) != public.worth(PACK):
            raise Refused(f"These add up to {counted}, but the pack holds {public.worth(PACK)}. Count again.")
        for seat, points in scores.items():
            balance[seat] += points - public.break_even
        line.show({seat: chinese_ten_scene.signed(balance[seat]) for seat in scores})
        best = [seat for seat, points in scores.items() if points == max(scores.values())]
        line.note = f"{PlayerNames(pad.names, None).win(best, 'the game')}."
        return True

    return pad.fill(score)
