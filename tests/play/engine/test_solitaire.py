from random import Random

import pytest

from play.engine import tens_solitaire
from play.engine.cards import read_cards, spell
from play.engine.game import IllegalMove, Move, Result, Unplayable, begin
from play.engine.tens_solitaire import Board, State


def position(grid, stock="", players=1):
    return State(read_cards(stock), (Board(read_cards(grid), ()),) * players, winnable=True)


def play(state, *moves, seat=0):
    for move in moves:
        state = tens_solitaire.apply(state, seat, Move.read(move))
    return state


def test_gaps_refill_and_the_other_cards_keep_their_places():
    assert spell(play(position("7C KH 3H 5S", "AD 2D 4D"), "remove 3H 7C").boards[0].grid) == "AD KH 2D 5S"


def test_gaps_stay_once_the_stock_is_out():
    assert play(position("7C KH 3H", "AD"), "remove 3H 7C").boards[0].grid == (*read_cards("AD KH"), None)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("remove 3H 5S", "3 and 5 make 8, not ten."),
        ("remove KH KS", "Kings go only as all four together, and the grid has 2."),
        ("remove 3H", "Choose two cards that make ten."),
    ],
)
def test_a_wrong_pair_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(position("7C KH KS 3H 5S"), move)


def test_the_order_of_moves_changes_nothing():
    for number in range(40):
        first, scores = tens_solitaire.start(1, {"deal": "any", "grid": 13}, f"{number:064x}"), set()
        for rng in map(Random, range(4)):
            state = first
            while moves := tens_solitaire.legal_moves(state, 0)[:-1]:
                state = tens_solitaire.apply(state, 0, rng.choice(moves))
            scores.add(state.boards[0].cleared)
        assert len(scores) == 1


def test_a_tied_race_goes_to_whoever_got_there_first():
    state = play(position("7C 3H 5S 5C", players=2), "remove 3H 7C", seat=1)
    state = play(play(state, "remove 5S 5C", "stop"), "stop", seat=1)
    assert tens_solitaire.result(state) == Result((2, 2), (1,))


def test_a_race_is_on_a_winnable_deal():
    with pytest.raises(Unplayable, match="winnable"):
        begin(tens_solitaire, 2, {"deal": "any", "grid": 13}, "0" * 64)
