"""What a room's code may not suggest."""

from random import Random

import pytest

from play.tables import codes, rows


@pytest.mark.parametrize(
    "code",
    ["FGGTS", "RTRDS", "XRTRD", "RTRDZ", "PHGGT", "NGGRS", "NGGZB", "CHNKS", "TRNNS", "SPCSB", "BSTRD"],
)
def test_a_slur_without_its_vowels_is_drawn_again(monkeypatch, code):
    letters = iter(f"{code}BCDFH")
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(letters))
    assert codes.new_code() == "BCDFH"


def test_most_codes_are_left():
    rng = Random(1)
    assert sum(codes.is_wordlike("".join(rng.choices(codes.LETTERS, k=5))) for _ in range(2000)) < 500


def test_a_room_that_already_has_such_a_code_still_opens(ann, bob, monkeypatch):
    monkeypatch.setattr(rows, "new_code", lambda: "RTRDS")
    ann.open("room")
    assert bob.client.get("/join/?code=rtrds", follow=True).status_code == 200
    assert bob.join("RTRDS").people == ["Ann", "Bob"]
