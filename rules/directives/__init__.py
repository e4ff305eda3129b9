"""Blocks that editors write in Markdown and the engine fills in. `docs/editing.md` shows each one."""

from collections.abc import Callable

from rules.directives import chinese_ten, general, measured, tens_solitaire, underten
from rules.directives.block import BadDirective, Block

__all__ = ["DIRECTIVES", "Problem", "run"]

DIRECTIVES: dict[str, Callable[[Block], str]] = {
    "cards": general.cards,
    "play": general.play,
    "measured": measured.measured,
    "underten-hand": underten.hand,
    "underten-points": underten.points_table,
    "underten-example": underten.example,
    "underten-match": underten.match,
    "underten-try": underten.try_it,
    "chinese-ten-won": chinese_ten.won,
    "chinese-ten-points": chinese_ten.points_table,
    "chinese-ten-example": chinese_ten.example,
    "chinese-ten-try": chinese_ten.try_it,
    "solitaire-example": tens_solitaire.example,
    "solitaire-try": tens_solitaire.try_it,
}


def run(name: str, lines: str, element_id: str) -> str:
    name = name.strip().lower()
    if name not in DIRECTIVES:
        raise BadDirective(f"There is no directive “{name}”. There are: {', '.join(DIRECTIVES)}.")
    block = Block(lines, element_id)
    html = DIRECTIVES[name](block)
    block.check_all_read()
    return html
