"""UnderTen's score pad."""

from collections.abc import Mapping
from dataclasses import replace

from play.engine import underten
from play.forms import spelled
from play.scenes.scene import PlayerNames
from play.tables.table import Refused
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
            raise Refused(f"{pad.names[declarer]} can’t have declared on {totals[declarer]}.")
        dealt = replace(public, round=line.number, dealt_in=public.survivors)
        public = underten.score_round(dealt, totals, declarer)
        line.show({seat: public.scores[seat] for seat in totals})
        notes = []
        if declarer is not None and public.sheet[-1].beaten:
            notes.append(f"{pad.names[declarer]} is beaten, and adds {underten.BEATEN_PENALTY}.")
        notes += [f"{pad.names[seat]} is out." for seat in totals if seat not in public.survivors]
        if public.over:
            notes.append(f"{names.win(underten.winners(public), 'the match')}.")
        line.note = " ".join(notes)
        return not public.over

    return pad.fill(score)
