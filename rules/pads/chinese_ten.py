"""Chinese Ten's score pad."""

from collections.abc import Mapping
from fractions import Fraction

from play.engine import chinese_ten
from play.engine.cards import PACK
from play.scenes import chinese_ten as chinese_ten_scene
from play.scenes.scene import PlayerNames
from play.tables.table import Refused
from play.words import _
from play.words.joining import FULL_STOP
from rules.pads.pad import Line, Pad


def add_up(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, "Game", chinese_ten.PLAYERS)
    scoring = str(pad.choose("scoring", _("Scoring"), chinese_ten_scene.SCORINGS))
    public = chinese_ten.Public(scoring, (), ((),) * len(pad.names))
    balance = [Fraction(0)] * len(pad.names)

    def score(line: Line) -> bool:
        if why := chinese_ten.obstacle(len(pad.names), {"scoring": scoring}):
            raise Refused(why)
        if (scores := line.numbers()) is None:
            return False
        if (counted := sum(scores.values())) != public.worth(PACK):
            raise Refused(
                _(
                    "These add up to %(counted)d, but the pack holds %(pack)d. Count again.",
                    counted=counted,
                    pack=public.worth(PACK),
                )
            )
        for seat, points in scores.items():
            balance[seat] += points - public.break_even
        line.show({seat: chinese_ten_scene.signed(balance[seat]) for seat in scores})
        best = [seat for seat, points in scores.items() if points == max(scores.values())]
        line.note = FULL_STOP(headline=PlayerNames(pad.names, None).verdict(best, chinese_ten_scene.VERDICTS))
        return True

    return pad.fill(score)
