"""What every game's score pad has. All that has been written is in the address, and the engine adds it up."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from play.forms import OneOf, spelled
from play.rendering.questions import Question, ask
from play.tables.table import Refused
from play.words import Wording, _

MOST_LINES = 40
# By what a line of the pad is: its heading, and the label of one of its boxes.
UNITS = {
    "Round": (Wording("Round %(number)d"), Wording("%(name)s, round %(number)d")),
    "Game": (Wording("Game %(number)d"), Wording("%(name)s, game %(number)d")),
}


class PadForm(forms.Form):
    """A pad grows as it is filled in, so this has a field for each box that was sent."""

    BOX = re.compile(r"name\d|r\d+(p\d|d)")

    def __init__(self, data: Mapping[str, str]) -> None:
        super().__init__(data)
        self.fields = {name: forms.CharField(required=False) for name in data if self.BOX.fullmatch(name)}

    def typed(self, name: str) -> str:
        return "" if name in self.errors else str(self.cleaned_data.get(name, ""))


class Cell(NamedTuple):
    name: str
    typed: str
    player: str
    running: str = ""
    out: bool = False
    label: str = ""  # for screen readers


@dataclass
class Line:
    number: int
    cells: list[Cell]
    declarer: str = ""
    note: str = ""
    wrong: bool = False
    heading: str = ""

    def numbers(self) -> dict[int, int] | None:
        """By seat, once every box is filled in."""
        typed = {seat: cell.typed for seat, cell in enumerate(self.cells) if not cell.out}
        for seat, text in typed.items():
            if text and not (text.isdecimal() and len(text) <= 3):
                raise Refused(
                    _("%(name)s’s box needs a whole number, up to 999.", name=self.cells[seat].player)
                )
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
        self.form = PadForm(self.query)
        size = self.choose("players", _("Players"), {size: str(size) for size in self.players})
        self.typed_names = [self.form.typed(f"name{seat}")[:20] for seat in range(int(size))]
        self.names = tuple(
            name or _("No. %(number)d", number=number) for number, name in enumerate(self.typed_names, 1)
        )

    def choose(self, name: str, label: str, choices: Mapping[str | int, str]) -> str | int:
        chosen = next(iter(choices))
        with suppress(ValidationError):
            chosen = OneOf(name, spelled(choices), chosen).clean(self.query.get(name))
        self.questions.append(ask(name, label, choices, chosen))
        return chosen

    def fill(self, score: Callable[[Line], bool]) -> "Pad":
        """Scores line after line until one is unfinished or wrong. Lines written below that are kept."""
        going, (heading, box_label) = True, UNITS[self.unit]
        for number in range(1, MOST_LINES + 1):
            names = [f"r{number}p{seat}" for seat in range(len(self.names))]
            typed = [unicodedata.normalize("NFKC", self.form.typed(name)) for name in names]
            if not going and not any(typed):
                break
            cells = [
                Cell(name, text, player, label=box_label(name=player, number=number))
                for name, text, player in zip(names, typed, self.names, strict=True)
            ]
            line = Line(number, cells, heading=heading(number=number))
            self.lines.append(line)
            line.declarer = self.form.typed(f"r{number}d")
            try:
                going = going and score(line)
            except Refused as refusal:
                line.note, line.wrong, going = str(refusal), True, False
        return self
