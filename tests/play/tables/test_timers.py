import pytest

from play.catalog import CATALOG
from play.models import Room
from play.tables import deadlines, moves
from tests.play.people import change, play_on, stored


def made(code):
    return [text for _, text in stored(code).play.moves]


def test_a_move_has_twenty_seconds(match, time):
    time.passes(19.9)
    assert made(match) == []
    time.passes(0.1)
    assert made(match) == ["draw deck"]


@pytest.mark.parametrize(("timer", "moves_after_a_minute"), [("60", 1), ("off", 0)])
def test_or_sixty_or_for_ever(ann, time, timer, moves_after_a_minute):
    ann.open("bots", timer=timer)
    time.passes(59, watched_by=[ann])
    assert made(ann.code) == []
    time.passes(1, watched_by=[ann])
    assert len(made(ann.code)) == moves_after_a_minute


@pytest.mark.parametrize("first", ["player", "timer"])
def test_moving_just_as_time_runs_out_makes_one_move_and_leaves_a_full_timer(match, ann, bob, time, first):
    shown = ann.move("draw deck")
    time.traveller.shift(20)
    racers = [
        lambda: ann.press("move", turn=shown.turn, move="throw", card=shown.hand[0]),
        lambda: change(match, deadlines.fire),
    ]
    for racer in racers if first == "player" else reversed(racers):
        racer()
    assert len(made(match)) == 2
    assert bob.look().attribute("#clock", "data-left") == "20.0"


@pytest.mark.parametrize("game", ["underten", "chinese-ten"])
def test_after_two_missed_turns_the_table_plays_on_until_the_player_is_back(ann, time, game):
    ann.open("bots", game, seats=2)
    for missed in (1, 2):
        assert not ann.look().select_one("#back")
        while stored(ann.code).seats[0].missed < missed:
            time.passes(20, watched_by=[ann])
    assert "I’m back" in ann.look().words("#back")
    while not ann.look().turn:
        time.passes(1)
    count = len(made(ann.code))
    time.passes(1)
    assert len(made(ann.code)) == count + 1
    assert not ann.press("back").select_one("#back")
    while not ann.look().turn:
        time.passes(1)
    assert ann.look().attribute("#clock", "data-left") == "20.0"


def test_a_move_of_ones_own_wipes_out_a_missed_turn(match, ann, bob, time):
    for _ in range(4):
        time.passes(20, watched_by=[ann, bob])
    assert stored(match).seats[0].missed == 1
    ann.move("draw deck")
    assert stored(match).seats[0].missed == 0


def test_a_bot_pauses_long_enough_to_be_followed_and_under_a_second(ann, time):
    ann.open("bots")
    ann.move("throw", card=ann.move("draw deck").hand[-1])
    time.passes(0.4)
    assert len(made(ann.code)) == 2
    time.passes(0.4)
    assert len(made(ann.code)) == 3


@pytest.fixture
def showdown(ann, bob, cy, time):
    ann.open("room")
    bob.join(ann.code)
    cy.join(ann.code)
    while True:  # A first round can, now and then, be the whole match.
        for person in (bob, cy, ann):
            person.press("start")
        table = play_on(time, ann, bob, cy, until=lambda table: table.play.state.public.showdown)
        if moves.in_interlude(table):
            return table


def test_the_showdown_stays_for_ten_seconds(showdown, ann, bob, time):
    ann.press("ready")
    time.passes(9.9)
    shown = bob.look()
    assert sorted(shown.cards()) == sorted(str(card) for hand in showdown.play.state.hands for card in hand)
    assert "declared" in shown.words(".verdict p")
    assert len(shown.select(".score-sheet tr")) == 4
    time.passes(0.1)
    assert made(ann.code)[-1] == "deal"


def test_or_until_everyone_is_ready(showdown, ann, bob, cy, time):
    for person in (ann, bob, cy):
        turn = showdown.turn(showdown.seat_of(person.id))
        assert "round is over" in person.press("move", turn=turn, move="deal").notice
        time.passes(0)
        assert made(ann.code)[-1] != "deal"
        person.press("ready")
    time.passes(0)
    assert made(ann.code)[-1] == "deal"


@pytest.mark.parametrize("game", CATALOG)
def test_a_table_with_nobody_present_pauses_until_someone_returns(ann, time, game):
    ann.open("bots", game, seats=2)
    whole_wait = ann.look().attribute("#clock", "data-left")
    time.passes(61)
    assert Room.objects.get().due_at is None
    time.passes(3600)
    assert ann.look().attribute("#clock", "data-left") == whole_wait
    assert made(ann.code) == []


def test_time_that_ran_out_while_the_server_was_down_costs_no_turn(match, ann, time):
    time.traveller.shift(30)
    time.restart_server()
    time.passes(0)
    assert made(match) == []
    assert ann.look().attribute("#clock", "data-left") == "20.0"
