"""Measured figures, as a table with a small chart in each column. `manage.py measure` writes their file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from play.measuring.series import Estimate
from play.measuring.study import Study
from rules.directives.block import Block, directive

FIGURES = Path(__file__).parents[1] / "measured.json"


class Cell(NamedTuple):
    """A figure and its bar. `zero`, `start` and `width` are percentages of the cell's width."""

    figure: str
    zero: float
    start: float
    width: float


@cache
def studies() -> dict[str, Study]:
    return msgspec.json.decode(FIGURES.read_bytes(), type=dict[str, Study])


@directive("measured", sample="study: underten-tips")
def measured(block: Block) -> str:
    """The template translates the study's words, which `make messages` takes into the catalog."""
    study = studies()[block.choice("study", studies())]
    means = [0, *(each.mean for _, row in study.rows for each in row if each)]
    scale = (0, 1) if study.unit == "share" and max(means) > 0.5 else (min(means), max(means))
    rows = [(label, [each and cell(each, study.unit, *scale) for each in row]) for label, row in study.rows]
    return block.show("measured", study=study, rows=rows)


def cell(estimate: Estimate, unit: str, least: float, most: float) -> Cell:
    mean = estimate.mean
    zero, end = (round(100 * (value - least) / (most - least), 1) for value in (0, mean))
    form = {"share": ".0%", "number": ".1f", "gain": "+z.1f"}[unit]
    return Cell(format(mean, form).replace("-", "−"), zero, min(zero, end), round(abs(end - zero), 1))
