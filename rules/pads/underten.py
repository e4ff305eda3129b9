"""UnderTen's score pad."""

from collections.abc import Mapping
from dataclasses import replace

from play.engine import underten
from play.forms import spelled
from play.scenes.scene import PlayerNames
from play.scenes.underten import MATCH_VERDICTS
from play.tables.table import Refused
from play.words import _
from play.words.joining import FULL_STOP, NEXT_SENTENCE, joined
from rules.pads.pad import Line, Pad


def add_up(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, "Round", underten.PLAYERS, declarers=True)
    names, seats = PlayerNames(pad.names, None), range(len(pad.names))
    public = underten.Public(match=True, scores=(0,) * len(seats))

    def score(line: Line) -> bool:
        nonlocal public
        line.cells = [cell._replace(out=seat not in public.survivors) for seat, cell in enumerate(line.cells)]
        if (totals := line.numbers()) is None:
            return False
        declarer = spelled(totals).get(line.declarer)
        if declarer is not None and totals[declarer] > underten.DECLARE_AT_MOST:
            raise Refused(
                _(
                    "%(name)s can’t have declared on %(total)d.",
                    name=pad.names[declarer],
                    total=totals[declarer],
                )
            )
        dealt = replace(public, round=line.number, dealt_in=public.survivors)
        public = underten.score_round(dealt, totals, declarer)
        line.show({seat: public.scores[seat] for seat in totals})
        notes = []
        if declarer is not None and public.sheet[-1].beaten:
            name, penalty = pad.names[declarer], underten.BEATEN_PENALTY
            notes.append(_("%(name)s is beaten, and adds %(penalty)d.", name=name, penalty=penalty))
        notes += [
            _("%(name)s is out.", name=pad.names[seat]) for seat in totals if seat not in public.survivors
        ]
        if public.over:
            notes.append(FULL_STOP(headline=names.verdict(underten.winners(public), MATCH_VERDICTS)))
        line.note = joined(NEXT_SENTENCE, notes)
        return not public.over

    return pad.fill(score)
