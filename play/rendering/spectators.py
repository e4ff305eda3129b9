"""A table that is drawn once for all who are only watching it."""

import re
from functools import lru_cache
from time import time
from typing import NamedTuple
from uuid import uuid4

from cachetools import LRUCache
from markupsafe import escape

from play.rendering import language
from play.rendering.table import Viewer, render_table
from play.tables.table import Table, find

# These stand for the fields of the join form. Nobody can guess them, so no player's name can pass for one.
BLANKS = {"name": uuid4().hex, "csrf_token": uuid4().hex, "visit": uuid4().hex}
ANY_BLANK = "|".join(BLANKS.values())


class Pieces(NamedTuple):
    head: str
    own: str  # all that differs from one spectator to the next
    tail: str


drawn: LRUCache[tuple[object, ...], Pieces] = LRUCache(maxsize=16)


def is_spectator(table: Table, guest: int | None) -> bool:
    """Whether the table has nothing to say to a guest in particular."""
    return guest is None or (
        table.seat_of(guest) is None
        and find(table.barred + (table.play.players if table.play else ()), guest) is None
    )


def render_for_spectator(table: Table, viewer: Viewer) -> Pieces:
    tenth = int(time() * 10)  # the table shows the time that is left
    key = table.code, table.version, language.current(), viewer.site_address, bool(viewer.name), tenth
    if (pieces := drawn.get(key)) is None:
        blanks = BLANKS | {"name": viewer.name and BLANKS["name"]}
        html = str(render_table(table, Viewer(None, site_address=viewer.site_address, **blanks)))
        found = list(re.finditer(ANY_BLANK, html))
        start, end = (found[0].start(), found[-1].end()) if found else (0, 0)
        pieces = drawn[key] = Pieces(html[:start], html[start:end], html[end:])
    return Pieces(pieces.head, filled_in(pieces.own, viewer), pieces.tail)


@lru_cache(maxsize=4096)
def filled_in(html: str, viewer: Viewer) -> str:
    for field, blank in BLANKS.items():
        html = html.replace(blank, escape(getattr(viewer, field)))
    return html
