"""A finished game at any step, drawn by the table's own templates. Nothing in it is secret any more."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from play.catalog import CATALOG, OpaqueState
from play.common.templates import render
from play.engine.cards import spell
from play.engine.game import Deal, Move, Pace, begin
from play.engine.record import replay
from play.models import Game
from play.rooms.drawing import board_parts
from play.rooms.drawing.board_parts import BOT, HERE, Board, Rival, player_names
from play.rooms.drawing.looks import look_of
from play.scenes.scene import CARDS_ARE_DEALT, Scene, Slot
from play.tables.stored_games import caught_up, stored_moves
from play.tables.table import GameInPlay, Players
from play.words import _, translate


class Replay(NamedTuple):
    play: GameInPlay
    states: tuple[OpaqueState, ...]  # one for each step, from the deal on

    @classmethod
    def of(cls, play: GameInPlay) -> "Replay":
        first = begin(play.entry.engine, len(play.players), play.options, play.seed)
        return cls(play, tuple(replay(play.entry.engine, first, play.moves)))

    def scene(self, step: int, seat: int | None, onlooker: bool = False, moves: Sequence[Move] = ()) -> Scene:
        entry, names = self.play.entry, player_names(self.play, seat, onlooker)
        if step == len(self.play.moves):
            names = board_parts.with_bots_named(names, self.play.finished_by_bot)
        return entry.scene(entry.engine.view(self.states[step], seat), moves, names)

    def table(self, step: int, seat: int | None, better: str = "", onlooker: bool = False) -> Markup:
        """As `seat` saw it, or with all hands open. An `onlooker` is not that seat's player."""
        scene = self.scene(step, seat, onlooker)
        if not scene.ended:
            news = self.race_news(step, None if onlooker else seat) or scene.news
            scene = replace(scene, prompt=news or CARDS_ARE_DEALT)
        context = {
            "open": seat is None,
            "scene": scene,
            "board": self.board(step, seat, scene, better),
            "flights": board_parts.flights_json(scene),
        }
        return render("replays/table.jinja", context)

    def board(self, step: int, seat: int | None, scene: Scene, better: str = "") -> Markup:
        seats = [
            Rival(
                number,
                player.name,
                look_of(player),
                BOT if player.level else HERE,
                place=place,
                moving=any(mover == number for mover, _ in self.play.moves[step : step + 1]),
                shown=self.hand(step, number) if seat is None else (),
            )
            for number, (player, place) in enumerate(zip(self.play.players, scene.places, strict=True))
        ]
        marked = board_parts.with_hint_marked(scene, Move.read(better)) if better else scene
        looks = tuple(each.look for each in seats)
        return Board(self.play.entry, marked, board_parts.from_the_left_of(seat, seats), looks).html()

    def race_news(self, step: int, reader: int | None) -> str:
        """A racer is told only of their own moves, so each is taken from the scene of whoever made it."""
        if not step:
            return ""
        mover, _text = self.play.moves[step - 1]
        if self.play.entry.engine.pace(self.states[step - 1], mover) is not Pace.RACE:
            return ""
        return self.scene(step, mover, onlooker=mover != reader).news

    def summary(self, seat: int, onlooker: bool, mistakes: bool) -> str:
        """What a seat's review says apart from its mistakes."""
        play, name = self.play, player_names(self.play, seat, onlooker).name
        if (account := self.scene(len(play.moves), seat, onlooker).account) or mistakes:
            return account
        choices = {
            step
            for step, (mover, _text) in enumerate(play.moves)
            if mover == seat and len(play.entry.engine.legal_moves(self.states[step], seat)) > 1
        }
        if not choices:
            return _("%(name)s had no choice to make, so there is nothing to review.", name=name(seat))
        if choices <= set(play.unchosen):
            return _(
                "The table made every move for %(name)s, so there is nothing to review.",
                name=name(seat, within=True),
            )
        return _("The review found no clear mistake.")

    def hand(self, step: int, seat: int) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.scene(step, seat).hand if slot.card)

    def deals(self) -> list[dict[str, Any]]:
        """Every shuffle of the game, for the reader's browser to do again."""
        deals: dict[str, Deal] = {}
        for deal in map(self.play.entry.engine.last_deal, self.states):
            deals.setdefault(deal.label, deal)
        return [
            {
                "label": label,
                "blocks": [(self.name(owner), spell(cards)) for owner, cards in blocks],
                "rest": spell(rest),
            }
            for label, blocks, rest in deals.values()
        ]

    def name(self, owner: int | str) -> str:
        return translate(owner if isinstance(owner, str) else self.play.players[owner].name)


@lru_cache(maxsize=16)
def replay_of(game: Game, players: Players) -> Replay:
    """A game's row is known by its id alone. Its players can be renamed, so they are in the cache's key."""
    engine, (moves, unchosen) = CATALOG[game.slug].engine, stored_moves(game.id)
    states = tuple(replay(engine, begin(engine, len(players), game.options, game.seed), moves))
    play = GameInPlay(game.id, game.slug, game.options, game.seed, players, moves, states[-1], unchosen)
    return Replay(caught_up(play), states)  # which adds the seats that a bot finished
