from dataclasses import replace

import pytest

from play.engine import underten
from play.engine.cards import in_order, read_cards, spell
from play.engine.game import IllegalMove, Move, Pace, Result


def position(*hands, pile="6H", deck="JC JD JH JS", scores=None):
    state = underten.start(len(hands), {"mode": "match" if scores else "round"}, "0" * 64)
    public = replace(state.public, pile=read_cards(pile), scores=scores or state.public.scores)
    hands = tuple(in_order(read_cards(hand)) for hand in hands)
    return replace(state, public=public, hands=hands, deck=read_cards(deck))


def play(state, *moves):
    for move in moves:
        state = underten.apply(state, state.public.mover, Move.read(move))
    return state


def test_the_teaching_round():
    state = position(
        "KS QH 8C 8D 5S 3C AS",
        "7C 7D",
        "5C 6C",
        "8S",
        deck="2H JC JD 9H 10C 10D 10H 4D QC QD QS 2D KC KD KH 9C JH JS 10S AD 6D 6S 7H 7S",
        scores=(0, 0, 0, 0),
    )
    assert underten.total(state.hands[0]) == 45
    turns = [
        ("deck", "KS"),
        ("discard", "QH"),
        ("deck", "8C 8D 8S"),
        ("deck", "5S"),
        ("deck", "9C"),
        ("deck", "4D"),
    ]
    totals = []
    for source, thrown in turns:
        state = play(state, f"draw {source}", f"throw {thrown}")
        totals.append(underten.total(state.hands[0]))
        for seat in (1, 2, 3):  # The rivals throw back what they draw, but the last sheds an 8 first.
            state = play(state, "draw deck")
            state = play(state, f"throw {'8S' if '8S' in spell(state.hands[seat]) else state.drawn}")
    assert totals == [37, 35, 15, 12, 12, 9]
    state = play(state, "declare")
    assert state.public.showdown.winners == (3,)
    assert state.public.scores == (29, 14, 11, 9)


def test_the_strictly_lowest_declarer_wins():
    assert underten.result(play(position("4C 5C", "10C"), "declare")) == Result((9, 10), (0,))


def test_a_tie_goes_against_the_declarer():
    assert underten.result(play(position("4C 5C", "9C", "9D"), "declare")) == Result((9, 9, 9), (1, 2))


def test_a_taken_card_cannot_go_straight_back():
    with pytest.raises(IllegalMove, match="just took"):
        play(position("6C KC", "9C"), "draw discard", "throw 6H")


@pytest.mark.parametrize(("thrown", "left"), [("6C 6H", "6S KC"), ("6C", "6H 6S KC")])
def test_a_taken_card_may_go_in_a_set_and_its_twin_alone(thrown, left):
    assert spell(play(position("6C 6S KC", "9C"), "draw discard", f"throw {thrown}").hands[0]) == left


def test_a_set_lands_with_its_last_suit_on_top():
    assert spell(play(position("8S 8C", "9C"), "draw deck", "throw 8S 8C").public.pile) == "6H 8C 8S"


def test_an_empty_hand_can_only_declare():
    state = position("", "9C")
    assert underten.legal_moves(state, 0) == [underten.timeout_move(state, 0)] == [underten.DECLARE]
    assert underten.pace(state, 0) is Pace.FORCED


def test_an_empty_deck_is_refilled_from_all_but_the_top_of_the_pile():
    state = play(position("KC", "9C", pile="2H 3H", deck="4H"), "draw deck", "throw KC")
    assert (spell(state.public.pile), spell(in_order(state.deck))) == ("KC", "2H 3H")


def test_exactly_fifty_stays_in_and_the_next_survivor_opens():
    state = play(position("AC", "KC", "5C", scores=(49, 41, 0)), "declare")
    assert state.public.scores == (50, 51, 5)
    assert underten.legal_moves(state, 2) == [underten.DEAL]
    assert [len(hand) for hand in play(state, "deal").hands] == [7, 0, 7]


def test_if_all_go_out_together_the_lowest_score_wins():
    assert underten.result(play(position("5C", "6C", scores=(50, 46)), "declare")) == Result((55, 52), (1,))


def test_a_timeout_draws_from_the_deck_and_never_declares():
    assert underten.timeout_move(position("AC", "KC"), 0) == underten.DRAW_DECK


def test_a_timeout_throws_the_highest_single_card_that_may_go():
    state = play(position("10S QC QD 9C 9D", "KC", pile="KH"), "draw discard")
    assert str(underten.timeout_move(state, 0)) == "throw QD"
