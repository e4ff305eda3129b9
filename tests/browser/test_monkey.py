"""A seeded monkey plays each game with double taps, Back, reloads and a line that keeps failing."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from play.engine.game import Move
from tests.browser.playing import (
    OVER,
    against_bots,
    chinese_ten_move,
    double_tap,
    drill,
    play_solitaire,
    record_of,
    settle,
    solitaire_move,
    tap,
    underten_move,
)

PLANS = {"underten": underten_move, "chinese-ten": chinese_ten_move, "tens-solitaire": solitaire_move}
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "1")))
MEANT = """(control) => {
    const ticked = [...document.querySelectorAll("[name=card]:checked")].map((box) => box.value);
    return control.name === "card" ? ["remove", ...ticked, control.value] : [control.value, ...ticked];
}"""


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def reload(page):
    page.reload()


def wander_off(page):
    page.goto("/tens/")
    page.go_back()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", [drill("underten"), "chinese-ten", drill("tens-solitaire")])
def test_no_move_is_lost_or_doubled(browser, line, game, seed):
    page, dice, meant = browser(base_url=line.url), Random(f"{game} {seed}"), []
    play_solitaire(page) if game == "tens-solitaire" else against_bots(page, game, seats=4, timer="off")
    while page.wait_for_selector(f"#move, {OVER}") and not page.locator(OVER).count():
        turn = page.locator("#move [name=turn]").get_attribute("value")
        *first, last = PLANS[game](page)
        for selector in first:
            tap(page, selector)
        meant.append(str(Move.read(" ".join(page.locator(last).evaluate(MEANT)))))

        trouble = dice.choice(["none", "none", "slow", "lost on the way", "answer lost"])
        line.round_trip = 0.3 if trouble in ("slow", "answer lost") else 0
        if trouble == "lost on the way":
            line.cut()
        if dice.random() < 0.4:
            double_tap(page.locator(last), gap=dice.choice([0, 60, 120]))
        else:
            tap(page, last)
        if trouble in ("lost on the way", "answer lost"):
            line.drop()
            dice.choice([reconnect, reload, wander_off])(page)
        line.round_trip = 0

        expect(page.locator(f"#move [name=turn][value='{turn}']")).to_have_count(0)
        settle(page)
        assert not page.locator("#notice, [name=card]:checked").count()

    made = [move for seat, move in record_of(page)["moves"] if seat == 0]
    assert made[: len(meant)] == meant
    assert made[len(meant) :] in ([], ["declare"])  # the table declares an empty hand
