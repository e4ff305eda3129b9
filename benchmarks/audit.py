"""Holding what players were shown against their game's record."""

import json
from collections.abc import Iterator

from benchmarks.party import Party
from play.catalog import CATALOG, ENGINES
from play.engine import record
from play.engine.game import Move, begin
from play.scenes.scene import PlayerNames


def discrepancies(party: Party, data: bytes) -> Iterator[str]:
    game = record.read(data)
    record.verify(game, ENGINES)
    entry, extras = CATALOG[game.game], json.loads(data)
    first = begin(entry.engine, len(game.players), game.options, game.seed)
    states = list(record.replay(entry.engine, first, game.moves))
    if extras["timeouts"]:
        yield f"moves {extras['timeouts']} were made by the timer"
    for turn, move in party.accepted.items():
        _, place, count = map(int, turn.split("-"))  # a token counts its seat's moves, so each has one place
        if [text for mover, text in game.moves if mover == place][count : count + 1] != [
            str(Move.read(move))
        ]:
            yield f"“{move}” was shown as made, and is not move {count + 1} of seat {place}"
    for place, seat in enumerate(party.seats):
        names, step = PlayerNames(game.players, place), 0
        news = [entry.scene(entry.engine.view(state, place), [], names).news for state in states]
        if (versions := [push.version for push in seat.pushes]) != sorted(versions):
            yield f"seat {place} saw the table go back"
        for push in seat.pushes[1:]:
            if push.news not in news[step:]:
                yield f"seat {place} was shown “{push.news}”, which is not in the record from move {step} on"
                break
            step = news.index(push.news, step)
