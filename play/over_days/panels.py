"""What playing over days adds to other pages."""

from django.template.loader import render_to_string

from play.catalog import AnyGame
from play.common.panels import panel
from play.common.templates import part
from play.over_days.catching_up import since_last_move
from play.tables.permissions import Permissions


@panel("ways")
def button(entry: AnyGame) -> str:
    return render_to_string("over_days/way.html", {"entry": entry}) if entry.move_timer else ""


@panel("while-waiting")
def to_the_next_table(may: Permissions) -> str:
    return part(None, "over_days/next_table") if may.table.play else ""


@panel("elsewhere")
def to_the_next_table_after_a_game(may: Permissions) -> str:
    return to_the_next_table(may) if may.table.over_days and may.seated and may.table.away else ""


@panel("after-a-table")
def catch_up(may: Permissions, was_away: bool) -> str:
    table, seat, context = may.table, may.table.playing_seat(may.guest), {}
    if was_away and table.over_days and table.play and seat is not None:
        last_game = "" if table.stage == "over" or table.seats[seat].moves else table.last_game
        context = {"happenings": since_last_move(table.play, seat), "last_game": last_game}
    return render_to_string("over_days/catch-up.html", context)


@panel("menu")
def next_table_and_key(may: Permissions) -> str:
    return part(None, "over_days/menu_links") if may.table.over_days and may.seated else ""
