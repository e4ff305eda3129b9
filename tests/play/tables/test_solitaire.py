import pytest

from play.models import Room
from tests.play.people import Shown, choose_move, play_on, stored

GAME = "tens-solitaire"


def a_move(person):
    table = stored(person.code)
    return choose_move(table.play, table.seat_of(person.id), "medium")


def test_one_tap_deals_a_winnable_game_with_no_name_and_no_timer(client, time):
    shown = Shown(client.post(f"/play/{GAME}/bots/", follow=True).text)
    assert (len(shown.hand), shown.select_one("#clock"), Room.objects.get().due_at) == (13, None, None)
    assert "Winnable" in shown.words("#bar")


def test_an_unfinished_game_is_still_there_on_return(ann, time):
    ann.open("bots", GAME, resume="")
    code, grid = ann.code, ann.move(a_move(ann)).hand
    time.passes(3600)
    ann.open("bots", GAME, resume="")
    assert (ann.code, ann.look().hand) == (code, grid)
    ann.move("stop")
    ann.open("bots", GAME, resume="")
    assert ann.code != code


def test_a_new_deal_is_one_tap(ann):
    ann.open("bots", GAME, grid=15)
    assert "New deal" in ann.move("stop").words("#again")
    assert len(ann.press("start").hand) == 15


def test_the_hint_marks_a_move_until_one_is_made(ann):
    ann.open("bots", GAME)
    marked = [tag.parent["id"].removeprefix("slot-") for tag in ann.press("hint").select("#hand .tag")]
    shown = ann.move(f"remove {' '.join(marked)}")
    assert (shown.notice, shown.select_one("#hint")) == ("", None)
    assert set(marked).isdisjoint(shown.hand)


@pytest.fixture
def race(ann, bob):
    ann.open("room", GAME)
    bob.join(ann.code)
    ann.press("start")


def test_racers_share_a_deal_and_never_make_each_others_moves_stale(race, ann, bob):
    before, move = bob.look(), a_move(bob)
    assert before.hand == ann.look().hand
    ann.move(a_move(ann))
    ann.move(a_move(ann))
    shown = bob.look()
    assert shown.cards() == before.hand
    assert shown.words(".seat .score") == f"score {stored(ann.code).play.state.boards[0].cleared}"
    assert bob.press("move", turn=before.turn, move=move).notice == ""


def test_there_is_no_hint_against_a_person(race, ann):
    assert not ann.look().select_one("#ask-hint")
    assert "only in games against bots" in ann.press("hint").notice


def test_after_ten_minutes_the_table_stops_everyone(race, ann, bob, time):
    for second in range(50, 600, 50):
        time.passes(50, watched_by=[ann, bob])
        if second == 300:
            bob.move(a_move(bob))
    assert (
        ann.look().attribute("#clock", "data-left") == bob.look().attribute("#clock", "data-left") == "50.0"
    )
    time.passes(50)
    time.passes(0)
    assert stored(ann.code).play.result.winners == (1,)


def test_the_race_clock_stands_still_while_nobody_is_there(race, ann, time):
    time.passes(40)
    ann.move(a_move(ann))
    time.passes(3600)
    assert ann.look().attribute("#clock", "data-left") == "560.0"


def test_a_bot_races_at_a_persons_pace_and_does_not_keep_the_winner_waiting(ann, time):
    ann.open("bots", GAME, seats=2)
    time.passes(3)
    assert stored(ann.code).play.moves == ()
    time.passes(1)
    play_on(time, ann, until=lambda table: table.play.pace(0) is None)
    for _ in range(22):
        time.passes(0)
    assert stored(ann.code).play.result.winners == (0,)
