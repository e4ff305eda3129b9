from fractions import Fraction

import pytest

from play.engine import chinese_ten
from play.engine.cards import PACK, in_order, read_cards, spell
from play.engine.chinese_ten import Public, State
from play.engine.game import IllegalMove, Move, Unplayable, begin


def position(hand, layout, deck="KC KD"):
    public = Public("standard", in_order(read_cards(layout)), won=((), ()))
    return State(public, (in_order(read_cards(hand)), read_cards("QS")), read_cards(deck))


def play(state, *moves):
    for move in moves:
        state = chinese_ten.apply(state, 0, Move.read(move))
    return state


def test_a_card_captures_the_one_that_makes_ten_and_so_does_the_flip():
    public = play(position("7H", "3C 4S KH"), "play 7H").public
    assert (spell(public.won[0]), spell(public.layout), public.mover) == ("3C 7H KC KH", "4S", 1)


def test_a_card_never_captures_a_sum():
    assert spell(play(position("7H", "AC 2C"), "play 7H").public.layout) == "AC 2C 7H KC"


def test_the_flip_can_take_the_card_just_played():
    assert spell(play(position("KS", "2C"), "play KS").public.won[0]) == "KC KS"


def test_two_matches_are_a_choice_and_the_flip_waits_for_it():
    state = play(position("7H", "3C 3D"), "play 7H")
    assert list(map(str, chinese_ten.legal_moves(state, 0))) == ["take 3C", "take 3D"]
    assert len(state.deck) == 2
    assert spell(play(state, "take 3D").public.layout) == "3C KC"


@pytest.mark.parametrize("rank", ["5", "10", "J", "Q"])
def test_the_fourth_of_a_kind_takes_all_three(rank):
    state = play(position(f"{rank}S", f"{rank}C {rank}D {rank}H"), f"play {rank}S")
    assert len(state.public.won[0]) == 4


def test_three_low_cards_are_only_a_choice():
    with pytest.raises(IllegalMove, match="Take one card"):
        play(position("7H", "3C 3D 3H"), "play 7H", "take 3C 3D 3H")


@pytest.mark.parametrize(
    ("scoring", "players", "in_pack", "break_even"),
    [
        ("standard", 2, 210, 105),
        ("standard", 3, 240, 80),
        ("standard", 4, 280, 70),
        ("taiwan", 4, 240, 60),
        ("red-frog", 3, 218, Fraction(218, 3)),
    ],
)
def test_the_points_in_the_pack(scoring, players, in_pack, break_even):
    public = Public(scoring, (), ((),) * players)
    assert (public.worth(PACK), public.break_even) == (in_pack, break_even)


def test_taiwan_is_for_four():
    with pytest.raises(Unplayable, match="exactly four"):
        begin(chinese_ten, 3, {"scoring": "taiwan"}, "0" * 64)


@pytest.mark.parametrize(
    ("hand", "layout", "move"),
    [("AD 2S 7H", "3C 8H 9C", "play AD"), ("2S 7H 8C", "8S", "play 2S"), ("AD 4C 7H", "KS", "play 4C")],
)
def test_a_timeout_makes_the_capture_worth_most_or_plays_the_card_worth_least(hand, layout, move):
    assert str(chinese_ten.timeout_move(position(hand, layout), 0)) == move
