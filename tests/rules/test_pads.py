import pytest

from rules.pads.chinese_ten import add_up as chinese_ten_pad
from rules.pads.underten import add_up as underten_pad


def written(*lines, **more):
    boxes = {
        f"r{number}p{seat}": typed
        for number, line in enumerate(lines, start=1)
        for seat, typed in enumerate(line.split(","))
    }
    return {"players": str(lines[0].count(",") + 1), "name0": "Ann", "name1": "Bob", **boxes, **more}


def running(line):
    return [cell.running for cell in line.cells]


def test_the_underten_pad_adds_the_penalty_and_knows_who_is_out():
    first, second = underten_pad(written("9,9,30", "22,5,21", r1d="0", r2d="1")).lines
    assert (running(first), first.note) == (["29", "9", "30"], "Ann is beaten, and adds 20.")
    assert second.note == "Ann is out. No. 3 is out. Bob wins the match."


def test_a_corrected_slip_changes_every_later_line():
    assert running(underten_pad(written("41,2", "5,5")).lines[1]) == ["46", "7"]
    assert running(underten_pad(written(" １４,2", "5,5")).lines[1]) == ["19", "7"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (written("x,2", "5,5"), "Ann’s box needs a whole number"),
        (written("10,2", "5,5", r1d="0"), "declared on 10"),
    ],
)
def test_a_wrong_line_says_why_and_later_ones_are_kept(query, reason):
    first, second = underten_pad(query).lines
    assert reason in first.note
    assert [cell.typed for cell in second.cells] == ["5", "5"]


def test_the_chinese_ten_pad_keeps_the_distance_from_break_even_and_checks_the_count():
    first, second, third = chinese_ten_pad(written("130,80", "100,110", "100,100")).lines
    assert (running(first), running(second)) == (["+25", "−25"], ["+20", "−20"])
    assert "add up to 200, but the pack holds 210" in third.note
