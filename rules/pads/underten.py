"""UnderTen's score pad. `static/js/pad-underten.js` is its twin in the browser."""

from collections.abc import Mapping
from dataclasses import replace

from play.catalog import UNDERTEN
from play.common.forms import spelled
from play.common.refused import Refused
from play.engine import underten
from play.engine.cards import PACK
from play.scenes.scene import PlayerNames
from play.scenes.underten import MATCH_VERDICTS
from play.words import Wording
from play.words.joining import FULL_STOP, NEXT_SENTENCE, joined
from rules.pads.pad import Line, Pad

HIGHEST_HAND = sum(sorted(map(underten.points, PACK))[-underten.HAND_SIZE :])
RULES = {
    "highestHand": HIGHEST_HAND,
    "declareAtMost": underten.DECLARE_AT_MOST,
    "beatenPenalty": underten.BEATEN_PENALTY,
}
WORDINGS = {
    "heading": Wording("Round %(number)d"),
    "box_label": Wording("%(name)s, round %(number)d"),
    "declarer_label": Wording("Declared by"),
    "cannot_declare": Wording("%(name)s can’t have declared on %(total)d."),
    "absent_declarer": Wording("%(name)s is not in this round, so it counts as declared by nobody."),
    "beaten": Wording("%(name)s is beaten, and adds %(penalty)d."),
    "out": Wording("%(name)s is out."),
    "one_wins": MATCH_VERDICTS.one_wins,
    "several_share": MATCH_VERDICTS.several_share,
}


def add_up(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, underten.PLAYERS, rules=RULES, wordings=WORDINGS)
    names = PlayerNames(pad.names, None)
    public = underten.empty_table(
        len(pad.names), {"mode": "match", **pad.choose_house_rules(UNDERTEN.house_rules, "limit")}
    )

    def score(line: Line) -> bool:
        nonlocal public
        line.cells = [cell._replace(out=seat not in public.survivors) for seat, cell in enumerate(line.cells)]
        if (totals := line.numbers(HIGHEST_HAND)) is None:
            return False
        declarer = spelled(totals).get(line.declarer)
        if declarer is not None and totals[declarer] > underten.DECLARE_AT_MOST:
            raise Refused(pad.say("cannot_declare", name=pad.names[declarer], total=totals[declarer]))
        dealt = replace(public, round=line.number, dealt_in=public.survivors)
        public = underten.score_round(dealt, totals, declarer)
        line.show({seat: public.scores[seat] for seat in totals})
        notes = []
        if declarer is None and line.declarer in line.candidates:
            notes.append(pad.say("absent_declarer", name=line.candidates[line.declarer]))
        if declarer is not None and public.sheet[-1].beaten:
            notes.append(pad.say("beaten", name=pad.names[declarer], penalty=underten.BEATEN_PENALTY))
        notes += [pad.say("out", name=pad.names[seat]) for seat in totals if seat not in public.survivors]
        if public.over:
            notes.append(FULL_STOP(headline=names.verdict(underten.winners(public), MATCH_VERDICTS)))
        line.note, pad.over = joined(NEXT_SENTENCE, notes), public.over
        return not public.over

    return pad.fill(score)
