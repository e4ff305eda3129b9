"""Score pads for a real table. All that has been written is in the address, and the engine adds it up."""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from play.forms import Question, ask, pick, spelled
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
