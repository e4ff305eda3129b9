"""A table that is drawn once for all who are only watching it."""

import re
from functools import lru_cache
from time import time
from uuid import uuid4

from cachetools import LRUCache
from markupsafe import Markup, escape

from play.common import languages
from play.common.templates import render, url
from play.rooms.drawing.table import TablePage, Viewer, render_table
from play.tables.table import Table, find

# These stand for the fields of the join form. Nobody can guess them, so no player's name can pass for one.
BLANKS = {"name": uuid4().hex, "csrf_token": uuid4().hex, "visit": uuid4().hex}

drawn: LRUCache[tuple[object, ...], list[str]] = LRUCache(maxsize=16)
screens: LRUCache[tuple[object, ...], Markup] = LRUCache(maxsize=16)


def is_spectator(table: Table, guest: int | None) -> bool:
    """Whether the table has nothing to say to a guest in particular."""
    return guest is None or (
        table.seat_of(guest) is None
        and find(table.removed + table.knocking + (table.play.players if table.play else ()), guest) is None
    )


def render_for_spectator(table: Table, viewer: Viewer) -> str:
    tenth = int(time() * 10)  # the table shows the time that is left
    key = table.code, table.version, languages.current(), viewer.site_address, bool(viewer.name), tenth
    if (pieces := drawn.get(key)) is None:
        name = viewer.name and BLANKS["name"]
        html = render_table(
            table, Viewer(None, name, BLANKS["csrf_token"], viewer.site_address, BLANKS["visit"])
        )
        pieces = drawn[key] = re.split(f"({'|'.join(BLANKS.values())})", html)
    own = fillings(viewer)
    return "".join([own.get(piece, piece) for piece in pieces])


@lru_cache(maxsize=4096)
def fillings(viewer: Viewer) -> dict[str, str]:
    return {blank: escape(getattr(viewer, field)) for field, blank in BLANKS.items()}


class ScreenPage(TablePage):
    """All that `rooms/screen.jinja` is given: a spectator's table, for a television."""

    def __init__(self, table: Table, site_address: str) -> None:
        super().__init__(table, Viewer(None, "", "", site_address))
        self.join_at = site_address.partition("://")[2] + url("join")
        # A game's own template may give spectators a button, which nobody can press on a television.
        self.board = Markup(re.sub("<button.*?</button>", "", self.game.board)) if self.game else ""


def render_screen(table: Table, site_address: str) -> Markup:
    key = table.code, table.version, languages.current(), site_address, int(time() * 10)
    if (html := screens.get(key)) is None:
        html = screens[key] = render("rooms/screen.jinja", {"page": ScreenPage(table, site_address)})
    return html
