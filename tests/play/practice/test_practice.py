"""Puzzles, and playing on from a turn."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from play.bots.worth import best
from play.catalog import CATALOG
from play.judge import has_a_clear_answer
from play.judging.models import StoredReview
from play.models import Room, User
from play.practice import puzzles
from play.practice.models import Attempt
from play.tables import housekeeping
from play.words.facts import FACTS
from rules.editing import files
from tests.play.judging.games import played_badly, review_waiting
from tests.play.my_games.test_my_games import mine, totals
from tests.play.people import Shown, play_on, stored

pytestmark = pytest.mark.usefixtures("pieces")
A_DAY = 24 * 3600


def get(person, address="/practice/"):
    return Shown(person.client.get(address).text)


def key_on(shown):
    return parse_qs(urlsplit(shown.attribute("#move", "action")).query)["puzzle"][0]


def worths_in(play):
    view, moves, *_ = play.position(puzzles.mover(play))
    return play.entry.judge.worths(view, tuple(moves))


def answer(person, shown, rightly=True):
    guest = person.client.session.get("_auth_user_id")
    worths = worths_in(puzzles.find(key_on(shown), guest))
    move = best(worths) if rightly else max(worths, key=worths.get)
    return send(person, shown, move)


def send(person, shown, move):
    return Shown(
        person.client.post(shown.attribute("#move", "action"), {"move": str(move)}, follow=True).text
    )


def reviewed(person, time, **game):
    play = played_badly(person, time, **game)
    get(person, f"/game/{play.id}/")
    return play, StoredReview.objects.get(game=play.id).review


def test_a_newcomer_does_five_from_bots_games_and_is_told_how_it_went(ann):
    shown, keys = get(ann), []
    assert not User.objects.exists()
    for number, rightly in enumerate([True, False, True, True, False], start=1):
        assert shown.words(".bar p").startswith(f"Practice {number} of 5")
        keys.append(key_on(shown))
        verdict = answer(ann, shown, rightly)
        opening = r"Right!" if rightly else r"That gives away about \d+ points?\. Better: \w"
        assert re.match(opening, verdict.words("#answer p"))
        assert not verdict.select("#move")
        shown = get(ann, verdict.attribute("#onward", "href"))
    assert verdict.words("#set-result b") == "3 of 5 right."
    assert len(set(keys) & puzzles.from_bots().keys()) == 5
    assert shown.words(".bar p").startswith("Practice 1 of 5")


def test_own_mistakes_come_first_and_the_costliest_kind_before_the_rest(ann, time):
    play = played_badly(ann, time)
    get(ann)
    review_waiting()
    mistakes = StoredReview.objects.get().review.mistakes
    costliest = max(
        mistakes, key=lambda one: sum(each.points for each in mistakes if each.lesson == one.lesson)
    )
    first = next(each for each in mistakes if each.is_clear and each.lesson == costliest.lesson)
    assert key_on(get(ann)) == f"{play.id}.{first.step}"


def test_a_miss_comes_back_on_a_later_day_until_it_is_solved(ann, time):
    shown = get(ann)
    answer(ann, shown, rightly=False)
    answer(ann, shown)  # after going Back
    assert key_on(get(ann)) != key_on(shown)
    time.traveller.shift(A_DAY)
    assert key_on(get(ann)) == key_on(shown)
    answer(ann, shown)
    time.traveller.shift(A_DAY)
    assert key_on(get(ann)) != key_on(shown)


def test_a_guest_who_only_practises_is_kept_while_they_do(ann, time):
    kept = []
    for days in (20, 20, 31):
        answer(ann, get(ann))
        time.traveller.shift(days * A_DAY)
        housekeeping.delete_expired()
        kept.append(User.objects.exists())
    assert kept == [True, True, False]


def test_a_miss_that_is_no_longer_among_the_puzzles_is_passed_over(ann, time):
    answer(ann, get(ann), rightly=False)
    Attempt.objects.update(puzzle="bots.00000000.3")
    time.traveller.shift(A_DAY)
    assert key_on(get(ann)) in puzzles.from_bots()


def test_any_move_that_is_as_good_is_accepted(ann):
    for key, puzzle in puzzles.from_bots().items():
        if puzzle.game == "underten":
            good = [move for move, worth in worths_in(puzzle.play()).items() if worth.is_surely_as_good]
            if len(good) > 1:
                shown = get(ann, f"/practice/?puzzle={key}")
                assert all(send(ann, shown, move).select("#answer.right") for move in good)
                return
    raise AssertionError("no puzzle has two answers")


@pytest.mark.drill
def test_every_puzzle_from_bots_still_has_a_clear_answer_and_teaches_its_kind():
    for puzzle in puzzles.from_bots().values():
        play = puzzle.play()
        position = play.position(puzzles.mover(play))
        mistakes = filter(None, (play.entry.coach.criticise(position, move) for move in position.moves))
        assert has_a_clear_answer(worths_in(play))
        assert puzzle.kind in [puzzles.kind_of(each.lesson) for each in mistakes]


@pytest.mark.parametrize("folder", ["pages", "zh-hant/pages", "zh-hans/pages"])
@pytest.mark.parametrize(("game", "tips"), [("underten", 4), ("chinese-ten", 3)])
def test_each_strategy_tip_links_to_a_set_of_puzzles_that_teach_it(ann, folder, game, tips):
    links = re.findall(
        r"\((/practice/\?kind=(.*?))\)", (files.SHIPPED / folder / game / "strategy.md").read_text()
    )
    assert len(links) == tips
    for link, kinds in links:
        assert set(kinds.split(",")) <= FACTS.keys()
        teaching = [key for key, each in puzzles.from_bots().items() if each.kind in kinds.split(",")]
        assert len(teaching) >= 5
        assert key_on(get(ann, link)) in teaching


@pytest.mark.parametrize("game", ["underten", "chinese-ten"])
def test_an_open_deals_mistake_is_a_puzzle_for_its_player_that_shows_no_new_card(ann, bob, time, game):
    play, review = reviewed(ann, time, game=game, how="today")
    page, step = get(ann, f"/game/{play.id}/?step=0"), review.mistakes[0].step
    assert not page.select("form.retry")
    assert ann.client.post(f"/game/{play.id}/retry/", {"step": step}).status_code == 404
    link = page.attribute("#review a[href^='/practice/']", "href")
    seen = set(get(ann, f"/game/{play.id}/?step={step}").cards("#table"))
    for move in puzzles.stopped_at(play, step).legal_moves(0):
        assert set(send(ann, get(ann, link), move).cards()) == seen
    bob.open("bots")
    assert bob.client.get(link).status_code == 404


@pytest.mark.parametrize("query", ["puzzle=nonsense", "puzzle=%00.1", "puzzle=x.²", "kind=juggling"])
def test_a_mangled_address_says_that_there_is_no_such_position(ann, query):
    ann.open("bots")
    assert ann.client.get(f"/practice/?{query}").status_code == 404


@pytest.mark.parametrize("move", ["", "fly", "throw ZZ", "play AC AC"])
def test_a_move_that_is_not_open_is_refused_and_is_no_attempt(ann, move):
    refused = send(ann, shown := get(ann), move)
    assert (bool(refused.notice), key_on(refused), Attempt.objects.count()) == (True, key_on(shown), 0)


def test_another_site_cant_answer_for_a_guest(ann):
    address = get(ann).attribute("#move", "action")
    assert (
        ann.client.post(
            address, {"move": "draw deck"}, headers={"Origin": "https://other.example"}
        ).status_code
        == 403
    )


@pytest.mark.parametrize("edits", [False, True])
def test_forget_me_takes_the_practice_with_it(ann, edits):
    answer(ann, get(ann), rightly=False)
    User.objects.update(is_staff=edits)
    assert Attempt.objects.count() == 1
    ann.client.post("/me/forget/")
    assert Attempt.objects.count() == 0


def retry(person, play, step, **fields):
    response = person.client.post(f"/game/{play.id}/retry/", {"step": step, **fields})
    if response.status_code == 302:
        person.code = response.url.split("/")[2]
    return response


@pytest.mark.parametrize("game", [slug for slug, entry in CATALOG.items() if entry.judge])
def test_a_mistake_is_tried_again_at_a_table_judged_at_once_and_played_out_for_nothing(ann, time, game):
    play, review = reviewed(ann, time, game=game)
    mistake, before = review.mistakes[0], totals(mine(ann))
    assert get(ann, f"/game/{play.id}/").attribute("#review .retry [name=step]", "value") == str(mistake.step)
    retry(ann, play, mistake.step)
    assert stored(ann.code).play.state == puzzles.stopped_at(play, mistake.step).state
    assert (ann.look().words("#retry"), ann.look().select("#verdict-on-move")) == (
        "Practice: not counted",
        [],
    )
    made = {"turn": ann.look().turn, "move": play.moves[mistake.step][1]}
    again = ann.press("move", **made).words("#verdict-on-move")
    assert not ann.press("move", **made).notice  # a second tap
    assert again.startswith(f"{mistake.cost_in_words} Better: ")
    retry(ann, play, mistake.step)
    time.restart_server()
    assert ann.move(mistake.better).words("#verdict-on-move").startswith("Right! ")
    assert play_on(time, ann).play.moves[: mistake.step] == play.moves[: mistake.step]
    assert totals(mine(ann)) == before


def test_a_game_of_people_is_played_on_against_bots_from_ones_own_seat(finished, bob, cy):
    play = finished.play
    assert [bool(get(bob, f"/game/{play.id}/?step={step}").select("#replay .retry")) for step in (0, 2)] == [
        False,
        True,
    ]
    for person, levels in ((bob, ["medium", ""]), (cy, ["", "medium"])):
        retry(person, play, 0)
        assert [each.level for each in stored(person.code).play.players] == levels


def test_a_second_tap_opens_no_second_room_and_a_bad_step_opens_none(finished, ann):
    assert len({retry(ann, finished.play, " 1 ", visit="v" * 32).url for _ in range(2)}) == 1
    for step in ("", "-1", "x", "9" * 5000, len(finished.play.moves)):
        assert "The step must be a number" in retry(ann, finished.play, step).text
    assert Room.objects.count() == 2
