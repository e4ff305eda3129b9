from random import Random

import pytest

from play.bots.underten import BASELINES
from play.bots.underten.reading import read
from play.catalog import CATALOG
from play.engine import underten
from play.engine.game import Move
from tests.play.bots.positions import underten_after
from tests.play.engine.test_contract import random_game, reorder_hidden

BOTS = [
    pytest.param(entry, bot, id=f"{entry.slug}-{name}")
    for entry in CATALOG.values()
    for name, bot in {**entry.bots, **entry.baselines}.items()
]


@pytest.mark.parametrize(("entry", "bot"), BOTS)
def test_a_move_is_legal_and_owes_nothing_to_hidden_cards(entry, bot):
    engine, rng = entry.engine, Random(1)
    for players in (2, engine.PLAYERS[-1]):
        turns = list(random_game(entry, players, entry.among_people, players))[:-1]
        for state, seat, _ in rng.sample(turns, min(len(turns), 60 if entry.slug == "underten" else 6)):
            first, second = (
                bot(engine.view(each, seat), engine.legal_moves(each, seat), Random(2))
                for each in (state, reorder_hidden(state, seat, rng))
            )
            assert first == second
            assert first in engine.legal_moves(state, seat)


@pytest.mark.parametrize(
    ("bot", "hand", "top", "played", "expected"),
    [
        ("eager", "4C 5D", "KC", [], "declare"),
        ("careful", "4C", "KC", [], "draw deck"),
        ("careful", "AC 2D", "KC", [], "declare"),
        ("patient", "AC", "AD", [], "draw deck"),
        ("patient", "2C 9D", "9H", [], "draw discard"),
        ("patient", "2C 9D", "3H", [], "draw discard"),
        ("patient", "2C 9D", "4H", [], "draw deck"),
        ("patient", "5C 5D 10H QS", "AH", ["draw discard"], "throw QS"),
        ("patient", "6C 6D KS", "AH", ["draw discard"], "throw 6C 6D"),
    ],
)
def test_the_baselines_play_as_defined(bot, hand, top, played, expected):
    state = underten_after(hand, top=top, moves=played)
    move = BASELINES[bot](underten.view(state, 0), underten.legal_moves(state, 0), Random(0))
    assert move == Move.read(expected)


def test_the_hard_bot_remembers_what_a_rival_took_and_passed_over():
    moves = [
        "draw deck",
        "throw 2C",
        "draw discard",
        "throw 9H",
        "draw deck",
        "throw 8C",
        "draw deck",
        "throw 7H",
    ]
    state = underten_after("2C 8C", rival="AH 3H 4H 5H 6H 7H 9H", deck="AS AD 3D 4D", moves=moves)
    rival = read(underten.view(state, 0)).rivals[1]
    assert rival.holds(2) == 1
    assert rival.holds(13) < 0.15 < 0.4 < rival.holds(4)
