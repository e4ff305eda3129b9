from random import Random

import pytest

from play.catalog import CATALOG, CHINESE_TEN, UNDERTEN
from play.coach import Position
from play.coach.review import review
from play.engine import underten
from play.engine.game import Move
from play.engine.record import replay
from play.measuring.series import Entrant, Series
from tests.play.bots.positions import chinese_ten_opening, underten_after
from tests.play.engine.test_contract import random_game


def position(entry, state, seat=0):
    engine = entry.engine
    return Position(
        engine.view(state, seat), engine.legal_moves(state, seat), ["North", "East"] * 3, Random(0)
    )


@pytest.mark.parametrize("entry", CATALOG.values(), ids=CATALOG)
def test_there_is_advice_for_any_position_and_it_is_legal(entry):
    for state, seat, made in list(random_game(entry, 4, entry.against_bots, 5))[:-1]:
        here = position(entry, state, seat)
        advice, slip = entry.coach.advise(here), entry.coach.criticise(here, made)
        assert advice.move in here.moves
        assert advice.reason.endswith(".")
        assert slip is None or slip.better.move in set(here.moves) - {made}


@pytest.mark.parametrize(
    ("hand", "top", "before", "made", "lesson", "better"),
    [
        ("AC 2C 5C 8C 8D JC QC", "8H", [], "draw deck", "A set passed up", "draw discard"),
        ("AC 2C 5C 8C 8D JC QC", "KH", [], "draw discard", "A discard that didn’t help", "draw deck"),
        ("AC 2C 3C 5C 6C 8C 8D", "8H", ["draw discard"], "throw 8C", "A set split up", "throw 8C 8D 8H"),
        ("AC 2C 3C 4C 5C 6C KC", "7H", ["draw discard"], "throw AC", "A high card kept", "throw KC"),
    ],
)
def test_underten_slips(hand, top, before, made, lesson, better):
    here = position(UNDERTEN, underten_after(hand, top=top, moves=before))
    slip = UNDERTEN.coach.criticise(here, Move.read(made))
    assert (slip.lesson, str(slip.better.move)) == (lesson, better)
    assert UNDERTEN.coach.criticise(here, slip.better.move) is None


def test_a_risky_declaration_names_the_rival_to_fear():
    theirs = ["QC QD QH", "JC JD", "5H 5S", "4H 4S"]
    moves = [
        move
        for ours, thrown in zip(["KC", "KD", "KS", "10C"], theirs, strict=True)
        for move in ("draw deck", f"throw {ours}", "draw deck", f"throw {thrown}")
    ]
    state = underten_after(
        "4C 5D", rival="AH 4H 5H JC QC QD QH", deck="KC JD KD 5S KS 4S 10C 2H", moves=moves
    )
    slip = UNDERTEN.coach.criticise(position(UNDERTEN, state), underten.DECLARE)
    assert slip.fault.startswith("You declared on 9. With East down to 2 cards, that is beaten about 2")


def test_chinese_ten_slips():
    here = position(CHINESE_TEN, chinese_ten_opening("2C 2S 3C 4C 4S 6C 7C 8C 8S 9H JC QC", "AD 10C KC 5S"))
    slip = CHINESE_TEN.coach.criticise(here, Move.read("play 2C"))
    assert (slip.lesson, slip.fault) == (
        "A capture passed up",
        "You laid the 2♣ down, and left the A♦ in the layout.",
    )
    assert slip.better.reason.startswith("Play the 9♥ and take the A♦, for 30 points.")


def beginners_match():
    entrants = [
        Entrant(name, UNDERTEN.bots[level]) for name, level in [("North", "easy"), ("East", "medium")]
    ]
    return Series("underten", {"mode": "match"}, entrants, seed=3).play(0).record


def test_a_review_is_a_few_of_the_players_own_choices_one_for_each_lesson():
    record = beginners_match()
    moments = review(underten, UNDERTEN.coach, record, 0, ())
    assert 2 <= len({moment.lesson for moment in moments}) == len(moments) <= 4
    states = list(replay(underten, underten.start(2, record.options, record.seed), record.moves))
    for moment in moments:
        seat, made = record.moves[moment.step]
        assert (seat, made != moment.better) == (0, True)
        assert Move.read(moment.better) in underten.legal_moves(states[moment.step], 0)


def test_nobody_is_blamed_for_the_timers_moves():
    record = beginners_match()
    assert review(underten, UNDERTEN.coach, record, 0, range(len(record.moves))) == []
