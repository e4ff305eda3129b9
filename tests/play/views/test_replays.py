"""Hints during a game, and the replay and review after it."""

import pytest

from play.catalog import CATALOG
from play.models import Review
from play.rendering.replay import load_replay
from play.tables import coaching
from tests.play.people import Shown, play_on, stored


def look(client, table, query=""):
    response = client.get(f"/game/{table.play.id}/?{query}")
    assert response.status_code == 200
    return Shown(response.text)


@pytest.mark.parametrize("game", CATALOG)
def test_a_hint_comes_with_its_reason(ann, game):
    ann.open("bots", game, level="hard")
    shown = ann.press("hint")
    hint = stored(ann.code).seats[0].hint
    assert shown.words("#hint") == hint.reason
    assert ann.move(hint.move).notice == ""


@pytest.mark.parametrize("game", CATALOG)
def test_every_step_opens_and_links_to_the_next(ann, time, client, game):
    ann.open("bots", game, seats=2)
    table = play_on(time, ann)
    for step in range(len(table.play.moves)):
        seat = ["", "&seat=0", "&seat=1"][step % 3]
        shown = look(client, table, f"step={step}{seat}")
        assert shown.attribute("#next", "href") == f"?step={step + 1}{seat}#replay"
        assert not shown.select("[name=move]")


def test_all_hands_are_open_unless_one_seat_is_chosen(finished, client):
    first = load_replay(finished.play.id).states[0]
    hands = [list(map(str, hand)) for hand in first.hands]
    shown = look(client, finished, "step=0")
    assert [shown.cards(f"#seat-{seat}") for seat in (0, 1)] == hands
    shown = look(client, finished, "step=0&seat=1")
    assert shown.cards("#replay") == [str(first.public.pile[0]), *hands[1]]


@pytest.mark.parametrize(
    "query", ["step=-4", "step=x&seat=y", "step=99999&seat=99", "step=%00", "step=" + "9" * 5000]
)
def test_a_mangled_link_still_opens_the_game(finished, client, query):
    assert (
        0 <= int(look(client, finished, query).attribute("#replay", "data-step")) <= len(finished.play.moves)
    )


def test_a_replay_plays_by_itself_without_javascript_and_stops_at_the_end(finished, client):
    refresh = "noscript meta[http-equiv=refresh]"
    assert "?step=3&play" in look(client, finished, "step=2&play").attribute(refresh, "content")
    assert not look(client, finished, "play").select(refresh)


def test_each_player_gets_their_own_review_which_is_worked_out_once(ann, time, client, monkeypatch):
    ann.open("bots", "tens-solitaire")
    ann.move("stop")
    table = stored(ann.code)
    assert "You gave up with a move still open" in look(ann.client, table).words("#review")
    monkeypatch.delattr(coaching, "review_in_worker")
    assert look(client, table).words("#review-title") == "Review for Ann"
    assert look(client, table, "step=0").words("#moment h2") == "A move overlooked"
    assert Review.objects.count() == 1


def test_the_review_is_of_the_readers_own_seat(finished, bob):
    shown = look(bob.client, finished)
    assert (shown.words("#review-title"), Review.objects.get().seat) == ("Your review", 1)


def test_the_timers_moves_are_remembered_as_such(match, ann, bob, time):
    ann.move("draw deck")
    time.passes(20)
    time.restart_server()
    assert stored(match).play.timeouts == (1,)


def test_a_step_is_never_mistaken_for_the_whole_page(finished, client):
    url = f"/game/{finished.play.id}/?step=1"
    step = client.get(url, headers={"HX-Request": "true"})
    assert ("<html" in step.text, "HX-Request" in step["Vary"]) == (False, True)
    assert (
        "<html" in client.get(url, headers={"HX-Request": "true", "HX-History-Restore-Request": "true"}).text
    )
