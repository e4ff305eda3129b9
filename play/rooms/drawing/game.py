"""The game on a table, as one viewer may see it."""

from dataclasses import replace

from msgspec.json import encode

from play.common import panels
from play.engine.game import Move, Pace
from play.rooms.drawing import board_parts
from play.rooms.drawing.board_parts import AWAY, BOT, HERE, LEFT, PLAYED_FOR, Board, Rival, isolated
from play.rooms.drawing.looks import Look, look_of
from play.rooms.drawing.teaching import teaching
from play.scenes.scene import PlayerNames, Scene, SeatSummary, same_for_each_viewer
from play.tables import moves
from play.tables.permissions import Permissions
from play.tables.table import GameInPlay, Seat, Table
from play.words import Message, ngettext, translate
from play.words.joining import listed


class GameOnShow:
    """The game under way or just finished."""

    def __init__(self, may: Permissions, play: GameInPlay, clock: str, taught: frozenset[str] | None) -> None:
        table, open_moves = may.table, may.moves
        seat, playing = table.playing_seat(may.guest), table.stage == "playing"
        self.id = play.id
        self.above = panels.draw("above-the-board", may)
        self.paused = playing and table.paused
        self.interlude = moves.in_interlude(table)
        self.own_cards = playing and seat is not None
        self.hints = bool(open_moves and may.ask_for_hints)

        entry, (names, bots, looks) = play.entry, players(table, play)
        whose = PlayerNames(names, seat, seat in bots, play.moves, play.unchosen)
        self.scene = scene = entry.scene(entry.engine.view(play.state, seat), open_moves, whose)
        if self.paused and not open_moves:
            self.scene = scene = replace(scene, prompt=pause_line(table))

        self.turn, hint = "", None  # the turn's token, if the viewer may move
        self.your_turn = self.is_out = self.played_for = False
        self.teaching = None
        if seat is not None:
            if open_moves:
                self.turn, hint = table.turn(seat), table.seats[seat].hint
            self.your_turn = play.pace(seat) is Pace.TURN  # and others are waiting for it
            self.is_out = playing and not open_moves and play.is_out(seat)
            self.played_for = playing and table.seats[seat].played_for and not self.is_out
            self.teaching = teaching(play.game, scene, taught)

        marked = board_parts.with_hint_marked(scene, Move.read(hint.move)) if hint else scene
        others = (
            board_parts.from_the_left_of(seat, rivals(table, play, scene.places, looks)) if playing else ()
        )
        self.board = Board(entry, marked, others, looks, clock, hint, self.hints).html()

        # For scripts.
        self.flights = board_parts.flights_json(scene)
        self.offers = offers_json(scene)
        self.highlights = highlights_json(scene)


@same_for_each_viewer
def players(table: Table, play: GameInPlay) -> tuple[tuple[str, ...], list[int], tuple[Look, ...]]:
    """Their names in sentences, the seats that a bot has taken over, and their looks."""
    bots = list(play.finished_by_bot)
    if not play.result:
        seats = enumerate(table.players)
        bots = [number for number, seat in seats if seat.bot_took_over or (seat.left and play.pace(number))]
    names = board_parts.with_bots_named(board_parts.player_names(play, None), bots).names
    return names, bots, tuple(map(look_of, play.players if play.result else table.players))


def pause_line(table: Table) -> Message:
    away = [isolated(seat.name) for seat in table.players if seat.guest is not None]
    return ngettext(
        "Paused until %(names)s is back", "Paused until %(names)s are back", len(away), names=listed(away)
    )


def offers_json(scene: Scene) -> str:
    if not scene.offers:
        return ""
    return encode({cards: list(map(translate, texts)) for cards, texts in scene.offers.items()}).decode()


def highlights_json(scene: Scene) -> str:
    if not scene.highlights:
        return ""
    return encode([each._replace(words=translate(each.words)) for each in scene.highlights]).decode()


@same_for_each_viewer
def rivals(
    table: Table, play: GameInPlay, places: tuple[SeatSummary, ...], looks: tuple[Look, ...]
) -> list[Rival]:
    return [
        Rival(number, seat.name, look, status(seat, place.out), pace is Pace.TURN, place)
        for number, (seat, look, pace, place) in enumerate(
            zip(table.players, looks, play.paces, places, strict=True)
        )
    ]


def status(seat: Seat, out: bool = False) -> str:
    if seat.guest is None:
        return BOT if seat.level else LEFT
    return PLAYED_FOR if (seat.played_for or seat.handed_over) and not out else HERE if seat.here else AWAY
