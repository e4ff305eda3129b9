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
