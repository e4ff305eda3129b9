"""A room, as one viewer may see it, in HTML. Templates get views and scenes, never a game's state."""

from functools import lru_cache
from time import time
from typing import NamedTuple

from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from play.catalog import CATALOG
from play.common import outage, panels
from play.common.address import site_address
from play.common.templates import part, render
from play.guests.identity import new_visit
from play.models import User
from play.rooms.drawing import questions
from play.rooms.drawing.board_parts import isolated
from play.rooms.drawing.game import GameOnShow
from play.rooms.drawing.house_rules import Rule, listed_rules
from play.rooms.drawing.looks import LookForm, look_form, name_is_missed
from play.rooms.drawing.next_game import NextGame
from play.rooms.drawing.roster import Roster, roster
from play.rooms.drawing.totals import Totals, totals
from play.rooms.lessons import taught
from play.scenes.scene import same_for_each_viewer
from play.tables import circle, deadlines, moves, waiting
from play.tables.permissions import Permissions
from play.tables.table import Table
from play.words import Message, _
from play.words.joining import listed
from play.words.numbers import minutes_and_seconds

NEW_HOST, WITH_HOUSE_RULES = _("You are the host now"), _("House rules: see the menu")
NO_NAME_YET = _("Add your name in the menu")
LEAVING_ALONE = _("Leave this game? It is played out without you, and counts as a game that you didn’t win.")
LEAVING_OTHERS = _(
    "Leave this game? A bot will play your cards. You can take your seat back until the game ends."
)
LEAVING_LOCKED = _("Leave this table? It is locked, so you can’t sit down again until the host unlocks it.")
LEAVING_A_CIRCLE = _("Leave this table? You give up your seat, and everyone’s running total starts afresh.")
LEAVING_A_TALLY = _("Leave this table? You give up your seat, and your count of wins.")


class Viewer(NamedTuple):
    guest: int | None
    name: str
    csrf_token: str
    site_address: str
    visit: str = ""  # for the join form: see `identity.create_guest`
    taught: frozenset[str] | None = None  # the lessons that they have seen. With None, they get none

    @classmethod
    def at(cls, request: HttpRequest, user: User | None) -> "Viewer":
        guest, name = (user.pk, user.name) if user else (None, "")
        return cls(guest, name, get_token(request), site_address(request), new_visit(), taught(request))


class Bar(NamedTuple):
    title: str
    page_title: str
    progress: str
    aside: str  # HTML
    may_react: bool


class Menu(NamedTuple):
    code: str
    game: str
    panels: Markup
    csrf: Markup | None  # for someone with a seat
    cost_of_leaving: str  # if there is one, leaving asks first
    look: LookForm | None
    house_rules: tuple[Rule, ...]
    game_id: str = ""
    commitment: str = ""
    television: bool = False  # whether to offer the table's screen
    teach: bool = False  # whether to offer the lessons again
    roster: Roster | None = None  # during a game with other people, when nothing else lists who is there
    pace: questions.Question | None = None  # for the host, while bots take turns
    totals: Totals | None = None
    lock: bool = False  # whether to offer it, under the roster


class Trimmings(NamedTuple):
    """What a move in mid-round leaves as it was, so that a socket needn't work it out again."""

    menu: Markup
    aside: str
    # The version and the number of moves that the table will have if its next change is one move.
    good_for: tuple[int, int] | None


class TablePage:
    """All that `rooms/table.jinja` is given."""

    def __init__(self, table: Table, viewer: Viewer, notice: str = "", last: Trimmings | None = None) -> None:
        """`last` is from what this viewer was last shown."""
        self.code = table.code
        self.version = table.version
        self.stage = table.stage
        self.moment = table.moment
        self.policy = table.policy
        self.entry = (table.play or table.setup).entry
        self.clock = clock(table)

        self.viewer = viewer
        self.may = may = Permissions(table, viewer.guest)
        self.me = None if may.seat is None else table.seats[may.seat]
        self.csrf = part(viewer.csrf_token, "csrf")
        self.notice = notice
        self.in_outage = notice == outage.NOTICE

        self.over_days = table.over_days
        self.awaited = None if table.awaited in (None, may.seat) else table.awaited
        self.was_moved_for = table.over_days and waiting.was_moved_for(table, may.seat)
        self.knocking = waiting.knocking(table) if table.knocking and waiting.must_knock(table) else ()
        self.is_knocking = any(each.guest == viewer.guest for each in self.knocking)

        self.game = GameOnShow(may, table.play, self.clock, viewer.taught) if table.play else None
        self.next = None if table.stage == "playing" else NextGame(may, self.csrf)
        self.trimmings = trimmings(may, self.csrf, viewer.name, notice, last)
        progress = self.game.scene.progress if self.game else ""
        may_react = may.seat is not None and len(table.seats) > 1
        self.bar = Bar(self.entry.title, page_title(table), progress, self.trimmings.aside, may_react)

    def html(self) -> Markup:
        return render("rooms/table.jinja", {"page": self})


def trimmings(may: Permissions, csrf: Markup, name: str, notice: str, last: Trimmings | None) -> Trimmings:
    table, good_for = may.table, None
    if table.play and not (notice or table.play.result):
        good_for = None if moves.in_interlude(table) else (table.version + 1, len(table.play.moves) + 1)
        if last and last.good_for == (table.version, len(table.play.moves)):
            return Trimmings(last.menu, last.aside, good_for)
    return Trimmings(part(menu(may, csrf, look_form(may, csrf, name, notice)), "menu"), aside(may), good_for)


def render_table(table: Table, viewer: Viewer, notice: str = "") -> Markup:
    return TablePage(table, viewer, notice).html()


def render_way_back(table: Table, guest: int | None) -> Markup:
    """All that a page about the last game shows of the table that its reader has a seat at."""
    ready = [isolated(seat.name) for seat in table.people if seat.ready_now and seat.guest != guest]
    over = table.stage == "over"
    context = {
        "code": table.code,
        "version": table.version,
        "seated": table.seat_of(guest) is not None,
        "dealt_in": table.stage == "playing" and table.playing_seat(guest) is not None,
        "ready": listed(ready) if over and ready else "",
        "ready_count": len(ready),
        "clock": clock(table) if over else "",
    }
    return render("rooms/way-back.jinja", context)


def page_title(table: Table) -> Message:
    return title_of((table.play or table.setup).game, table.code)


@lru_cache(maxsize=4096)
def title_of(game: str, code: str) -> Message:
    return _("%(game)s · room %(code)s", game=CATALOG[game].title, code=code)


def aside(may: Permissions) -> str:
    """A few words in the bar, which has room for one such note."""
    table = may.table
    if note := panels.draw("bar", may):
        return note
    if name_is_missed(may):
        return part(("no-name", NO_NAME_YET), "aside")
    if table.creator not in (None, may.guest) and may.host:
        return part(("new-host", NEW_HOST), "aside")
    if table.play and len(table.play.options) > len(table.play.entry.options):
        return part(("with-house-rules", WITH_HOUSE_RULES), "aside")
    return ""


countdown = same_for_each_viewer(deadlines.countdown)


def clock(table: Table) -> str:
    if table.timed_from and table.stage == "playing":
        seconds = max(0, int(time() - table.timed_from))
        return part((seconds, minutes_and_seconds(seconds)), "stopwatch")
    if table.paused or not (wait := countdown(table)):
        return ""
    ends_at, length = wait
    # Time left, not a time of day: the reader's own clock may be wrong.
    return part((round(max(0.0, ends_at - time()), 1), round(length)), "clock")


def menu(may: Permissions, csrf: Markup, look: LookForm | None) -> Menu:
    table, play = may.table, may.table.play
    game = play or table.setup
    always = (
        table.code,
        game.game,
        panels.draw("menu", may),
        csrf if may.seated else None,
        cost_of_leaving(may),
        look,
        listed_rules(game.game, game.options, len(play.players if play else table.seats)),
    )
    if play is None:
        return Menu(*always)
    policy = table.policy
    television = len(table.people) > 1 and not (policy.among_strangers or policy.is_secret or policy.private)
    if play.result:
        return Menu(*always, play.id, play.commitment, television)
    hosting, people, pace = bool(may.host), None, None
    if len(table.seats) > len(play.players) or (hosting and has_had_company(table)):
        people = roster(may, csrf)
    if hosting and play.entry.move_timer and len(table.people) < len(table.seats):
        pace = questions.pace_question(table.setup.bot_pace)
    teach = table.playing_seat(may.guest) is not None
    during_play = teach, people, pace, totals(table, may.guest), bool(people and may.lock)
    return Menu(*always, play.id, play.commitment, television, *during_play)


def has_had_company(table: Table) -> bool:
    """Whether its host has anyone to remove, let back or unlock it for."""
    return sum(not seat.level for seat in table.seats) > 1 or bool(table.removed) or table.locked


def cost_of_leaving(may: Permissions) -> str:
    table = may.table
    if table.stage == "playing" and table.playing_seat(may.guest) is not None:
        return LEAVING_OTHERS if sum(bool(seat.guest) for seat in table.players) > 1 else LEAVING_ALONE
    if len(table.people) > 1 and table.locked:
        return LEAVING_LOCKED
    if len(table.people) > 1 and circle.is_under_way(table) and table.playing_seat(may.guest) is not None:
        return LEAVING_A_CIRCLE
    return LEAVING_A_TALLY if table.play else ""
