"""What the tables say, in the recorded games."""

from pathlib import Path

import pytest

from play.catalog import CATALOG
from play.engine import record
from play.engine.game import begin
from play.scenes.scene import PlayerNames

RECORDS = Path(__file__).parents[2] / "records/valid"


def scenes(name, seat=0):
    game = record.read((RECORDS / f"{name}.json").read_bytes())
    entry = CATALOG[game.game]
    engine, names = entry.engine, PlayerNames(game.players, seat)
    for state in record.replay(engine, begin(engine, len(game.players), game.options, game.seed), game.moves):
        yield entry.scene(
            engine.view(state, seat), [] if seat is None else engine.legal_moves(state, seat), names
        )


@pytest.mark.parametrize("name", sorted(file.stem for file in RECORDS.iterdir()))
def test_one_line_always_says_what_is_going_on(name):
    assert all(scene.prompt for seat in (0, None) for scene in scenes(name, seat))


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("chinese-ten-2p-standard", [(130, "won by 25"), (80, "lost by 25")]),
        ("chinese-ten-3p-red-frog", [(106, "won by 33⅓"), (90, "up by 17⅓"), (22, "lost by 50⅔")]),
        ("chinese-ten-choice-from-hand", [(105, "broke even")] * 2),
    ],
)
def test_chinese_ten_gives_each_distance_from_break_even(name, results):
    *_, last = scenes(name)
    assert [(row.score, row.margin) for row in last.board.standings] == results


def test_a_capture_and_a_flip_that_captures_fly_in_turn_and_stay_described():
    game = list(scenes("chinese-ten-3p-standard"))[:-1]
    number, scene = next(
        (number, scene)
        for number, scene in enumerate(game)
        if [flight.beat for flight in scene.flights] == [0, 1, 2, 3] and scene.flights[0].stops[0] == "hand"
    )
    played, flipped = scene.board.recap
    assert [flight.card for flight in scene.flights] == [
        played.card,
        *played.taken,
        flipped.card,
        *flipped.taken,
    ]
    told = f"{played.card.sign} took {played.taken[0].sign}, {flipped.card.sign} took {flipped.taken[0].sign}"
    assert [later.board.own.last_move for later in game[number : number + 3]] == [told] * 3


def test_the_dealers_four_are_explained():
    assert "West dealt four of a kind" in next(scenes("chinese-ten-dealer-takes-four")).news


def test_a_lost_solitaire_shows_what_blocked_it():
    *_, last = scenes("tens-solitaire-stuck")
    ending = last.board.ending
    assert (last.prompt, ending.stuck) == ("You cleared 10 of 52", True)
    assert len(ending.waiting + ending.others) == 13
    assert min(card.rank for card in ending.waiting) >= 10 > max(card.rank for card in ending.others)
