"""Score pads for a real table. All that has been written is in the address, and the engine adds it up."""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from play.engine import chinese_ten, underten
from play.engine.cards import PACK
from play.forms import Question, ask, pick, spelled
from play.scenes import chinese_ten as chinese_ten_scene
from play.scenes.scene import Cast
from play.tables.table import Refused

MOST_LINES = 40


class Cell(NamedTuple):
    name: str
    typed: str
    player: str
    running: str = ""
    out: bool = False


@dataclass
class Line:
    number: int
    cells: list[Cell]
    declarer: str = ""
    note: str = ""
    wrong: bool = False

    def numbers(self) -> dict[int, int] | None:
        """By seat, once every box is filled in."""
        typed = {seat: cell.typed for seat, cell in enumerate(self.cells) if not cell.out}
        for seat, text in typed.items():
            if text and not (text.isdecimal() and len(text) <= 3):
                raise Refused(f"{self.cells[seat].player}’s box needs a whole number, up to 999.")
        return {seat: int(text) for seat, text in typed.items()} if all(typed.values()) else None

    def show(self, running: Mapping[int, object]) -> None:
        self.cells = [
            cell._replace(running=str(running.get(seat, ""))) for seat, cell in enumerate(self.cells)
        ]


@dataclass
class Pad:
    query: Mapping[str, str]
    unit: str
    players: range
    declarers: bool = False
    questions: list[Question] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def __post_init__(self) -> None:
        size = self.choose("players", "Players", {size: str(size) for size in self.players})
        self.typed_names = [self.query.get(f"name{seat}", "").strip()[:20] for seat in range(int(size))]
        self.names = tuple(name or f"No. {seat + 1}" for seat, name in enumerate(self.typed_names))

    def choose(self, name: str, label: str, choices: Mapping[str | int, str]) -> str | int:
        chosen = next(iter(choices))
        with suppress(Refused):
            chosen = pick(self.query, name, spelled(choices), chosen)
        self.questions.append(ask(name, label, choices, chosen))
        return chosen

    def fill(self, score: Callable[[Line], bool]) -> "Pad":
        """Scores line after line until one is unfinished or wrong. Lines written below that are kept."""
        going = True
        for number in range(1, MOST_LINES + 1):
            names = [f"r{number}p{seat}" for seat in range(len(self.names))]
            typed = [unicodedata.normalize("NFKC", self.query.get(name, "")).strip() for name in names]
            if not going and not any(typed):
                break
            line = Line(number, [Cell(*cell) for cell in zip(names, typed, self.names, strict=True)])
            self.lines.append(line)
            line.declarer = self.query.get(f"r{number}d", "")
            try:
                going = going and score(line)
            except Refused as refusal:
                line.note, line.wrong, going = str(refusal), True, False
        return self


def underten_pad(query: Mapping[str, str]) -> Pad:
    pad = Pad(query, "Round", underten.PLAYERS, declarers=True)
    cast, seats = Cast(pad.names, None), range(len(pad.names))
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
            notes.append(f"{cast.win(underten.winners(public), 'the match')}.")
        line.note = " ".join(notes)
        return not public.over

    return pad.fill(score)


def chinese_ten_pad(query: Mapping[str, str]) -> Pad:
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
        line.note = f"{Cast(pad.names, None).win(best, 'the game')}."
        return True

    return pad.fill(score)


PADS = {"underten": underten_pad, "chinese-ten": chinese_ten_pad}
