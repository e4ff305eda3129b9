"""A room, as one viewer may see it, in HTML. Templates get views and scenes, never a game's state."""

from time import time
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.json import encode

from play.catalog import LEVELS
from play.engine.game import Move, Pace
from play.rendering import questions
from play.rendering.board_parts import (
    AWAY,
    BOT,
    HERE,
    LEFT,
    PLAYED_FOR,
    Rival,
    flights_json,
    from_the_left_of,
    player_names,
    with_hint_marked,
)
from play.rendering.templates import part, render
from play.scenes.scene import Scene
from play.tables import deadlines, dealing, moves
from play.tables.table import GameInPlay, Seat, Table
from play.words import translate


class Viewer(NamedTuple):
    guest: int | None
    name: str
    csrf_token: str
    site_address: str
    visit: str = ""  # for the join form: see `guests.create_guest`


class Menu(NamedTuple):
    code: str
    game: str
    commitment: str
    csrf: Markup | None  # for someone with a seat


def render_table(table: Table, viewer: Viewer, notice: str = "") -> Markup:
    seat, entry = table.seat_of(viewer.guest), (table.play or table.setup).entry
    csrf, commitment = part(viewer.csrf_token, "csrf"), table.play.commitment if table.play else ""
    context: dict[str, Any] = {
        "code": table.code,
        "version": table.version,
        "stage": table.stage,
        "entry": entry,
        "viewer": viewer,
        "csrf": csrf,
        "commitment": commitment,
        "menu": Menu(
            table.code,
            entry.slug,
            commitment,
            None if seat is None else csrf,
        ),
        "me": None if seat is None else table.seats[seat],
        "notice": notice,
        "full": table.full,
        "locked": table.locked,
        "removed": False,
        "your_turn": False,
        "game_id": table.play.id if table.play else "",
        "scene": None,
        "clock": "",
    }
    if table.stage != "playing":
        context |= between_games_context(table, viewer)
    if table.play:
        context |= game_context(table, table.play, table.playing_seat(viewer.guest))
    if not table.paused and (countdown := deadlines.countdown(table)):
        ends_at, length = countdown
        # Time left, not a time of day: the reader's own clock may be wrong.
        context["clock"] = part((round(max(0.0, ends_at - time()), 1), round(length)), "clock")
    return render("table/table.jinja", context)


def between_games_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    hosting, picking = (
        viewer.guest is not None and viewer.guest == who and not table.gathering
        for who in (table.host, table.picker)
    )
    return {
        "next_entry": table.setup.entry,
        "seats": table.seats,
        "levels": LEVELS,
        "host": next((seat for seat in table.people if seat.guest == table.host), None),
        "hosting": hosting,
        "picking": picking,
        "lowest_scorer": table.lowest_scorer,
        "gathering": table.gathering,
        "empty_seats": range(table.setup.size - len(table.seats)),
        "removed": viewer.guest is not None and viewer.guest == table.removed,
        "played": table.games > 0,
        "obstacle": dealing.obstacle(table),
        "questions": [
            (questions.game_question(table.setup), picking),
            *((question, hosting or picking) for question in questions.setup_questions(table.setup)),
            (questions.party_question(table.setup), hosting),
        ],
        "alone": len(table.seats) == 1,
    }


def game_context(table: Table, play: GameInPlay, seat: int | None) -> dict[str, Any]:
    open_moves = offered_moves(table, seat)
    scene = play.entry.scene(play.entry.engine.view(play.state, seat), open_moves, player_names(play, seat))
    hint = table.seats[seat].hint if seat is not None and open_moves else None
    return {
        "scene": with_hint_marked(scene, Move.read(hint.move)) if hint else scene,
        "hint": hint,
        "hints": bool(open_moves) and moves.may_ask_for_hint(table),
        "rivals": rivals(table, play, scene, seat) if table.stage == "playing" else (),
        "turn": table.turn(seat) if seat is not None and open_moves else "",
        "your_turn": seat is not None and play.pace(seat) is Pace.TURN,
        "watching": seat is None and table.stage == "playing",
        "interlude": moves.in_interlude(table),
        "flights": flights_json(scene),
        "offers": offers_json(scene),
    }


def offers_json(scene: Scene) -> str:
    offers = {cards: [translate(text) for text in texts] for cards, texts in scene.offers.items()}
    return encode(offers).decode() if offers else ""


def offered_moves(table: Table, seat: int | None) -> list[Move]:
    if table.play is None or seat is None or table.play.pace(seat) in (None, Pace.INTERLUDE):
        return []
    return table.play.legal_moves(seat)


def rivals(table: Table, play: GameInPlay, scene: Scene, viewer: int | None) -> tuple[Rival, ...]:
    seats = [
        Rival(number, seat.name, status(seat), play.pace(number) is Pace.TURN, place)
        for number, (seat, place) in enumerate(zip(table.players, scene.places, strict=True))
    ]
    return from_the_left_of(viewer, seats)


def status(seat: Seat) -> str:
    if seat.guest is None:
        return BOT if seat.level else LEFT
    return PLAYED_FOR if seat.played_for else HERE if seat.here else AWAY
