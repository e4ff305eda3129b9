from collections import Counter

import pytest

from play.engine.cards import PACK, shuffle, spell
from play.engine.game import IllegalMove, Move


def test_the_published_shuffle():
    assert spell(shuffle(PACK, "0" * 64, "round-1")[:8]) == "8H 4C JH QH 7D 4D 9S JC"


@pytest.mark.parametrize("typed", ["throw 10C 10S", " THROW  10s 10c ", "throw 10♠\t10♣\r\n"])
def test_a_move_is_stored_one_way_however_it_is_typed(typed):
    assert str(Move.read(typed)) == "throw 10C 10S"


@pytest.mark.parametrize(
    ("typed", "reason"), [("", "No move"), ("throw 1X", "not a card"), ("throw 8C 8c", "twice")]
)
def test_a_move_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        Move.read(typed)


def test_each_card_is_equally_likely_in_each_place():
    deals = 5200
    counts = Counter(
        pair for number in range(deals) for pair in enumerate(shuffle(PACK, f"{number:064x}", "round-1"))
    )
    expected, freedom = deals / 52, 51 * 51
    chi_squared = sum(
        (counts[place, card] - expected) ** 2 / expected for place in range(52) for card in PACK
    )
    assert abs(chi_squared * 51 / 52 - freedom) < 3 * (2 * freedom) ** 0.5
