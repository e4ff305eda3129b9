"""Today's deal: the site's own challenge, by each player's own date. The clock starts on 15 January."""

import pytest

from play.catalog import CATALOG
from play.challenges.models import Challenge, Try
from play.models import Game
from play.tables import housekeeping
from tests.play.challenges.entrants import (
    DAY,
    SOLITAIRE,
    dabble,
    give_up_after,
    let_the_hard_bot_play,
    post,
    read,
    set_clock,
    tried,
)
from tests.play.people import Person, play_on, stored
from tests.shown import Shown

TAIPEI, LONDON, TORONTO, CALIFORNIA = "Asia/Taipei", "Europe/London", "America/Toronto", "America/Los_Angeles"


def today(person):
    return read(person, "/today/")


def streak(person):
    return int(today(person).words("#streak strong") or 0)


def dates_played(person):
    return [
        str(day)
        for day in Try.objects.filter(guest=person.id).order_by("pk").values_list("challenge__day", flat=True)
    ]


@pytest.mark.parametrize("game", CATALOG)
def test_everyone_gets_the_same_cards_and_the_same_answers(ann, bob, time, game):
    first, second = tried(ann, time, game), tried(bob, time, game)
    assert first.id != second.id
    assert (first.seed, first.moves, first.players[0].name) == (second.seed, second.moves, "Ann")


def test_each_game_and_day_has_its_own_seed(ann, time):
    for _ in range(2):
        for game in CATALOG:
            ann.open("today", game)
        time.passes(DAY)
    assert len(set(Game.objects.values_list("seed"))) == 6


def test_looking_makes_nothing(client, time):
    assert "on trust" in client.get("/today/").text
    assert client.get("/play/underten/today/").status_code == 405
    assert not Challenge.objects.exists()


def test_a_script_can_choose_nothing_and_get_no_hint(ann):
    ann.open("today", seats=6, level="easy", timer=20, mode="match")
    table = stored(ann.code)
    assert ([seat.level for seat in table.seats], table.setup.timer) == (["", "medium", "medium"], None)
    assert not ann.look().select("#ask-hint")
    assert "no hints" in ann.press("hint").notice


def test_going_away_and_returning_resumes_it_and_one_try_counts(ann, time):
    ann.open("today")
    code, hand = ann.code, ann.move("draw deck").hand
    ann.close_tab()
    time.passes(600)
    ann.open("today")
    assert (ann.code, ann.look().hand) == (code, hand)
    play_on(time, ann)
    ann.open("today")
    assert (ann.code, ann.look().stage) == (code, "over")
    ann.press("start")  # the room goes on to an ordinary game
    assert stored(code).play.seed != Challenge.objects.get().seed
    assert ann.client.post("/play/underten/today/").url == "/today/2027-01-15/#underten"
    assert Try.objects.count() == 1


def test_a_try_that_is_left_is_played_out_ranks_last_and_earns_no_streak(ann, bob, time):
    ann.open("today", "tens-solitaire")
    ann.press("leave")
    time.passes(0)
    bob.open("today", "tens-solitaire")
    bob.move("stop")
    assert [each.guest_id for each in Try.objects.order_by("won", "merit")] == [ann.id, bob.id]
    assert (Try.objects.filter(won=False).count(), streak(ann)) == (2, 0)


def test_a_bad_name_comes_back_on_the_page(time):
    answer = Person("x" * 21).open("today")
    assert (answer.status_code, Shown(answer.text).words(".error")[:11]) == (400, "A name can ")


def test_three_zones_get_one_dates_cards_at_their_own_hours(ann, bob, cy, time):
    for person, hour, zone in ((ann, "00:01", TAIPEI), (bob, "12:00", LONDON), (cy, "23:59", TORONTO)):
        set_clock(time, f"2027-01-31 {hour}", zone)
        dabble(person, zone=zone)
    assert (Challenge.objects.count(), Try.objects.filter(ranked=True).count()) == (1, 3)
    days = [today(person).attribute("#day", "datetime") for person in (ann, bob, cy)]
    assert days == ["2027-02-01", "2027-02-01", "2027-01-31"]
    dabble(ann)
    assert [streak(person) for person in (ann, bob, cy)] == [2, 1, 1]


def test_a_request_with_no_zone_or_an_unknown_one_gets_the_sites(ann, time, settings):
    settings.TIME_ZONE = TAIPEI  # where the test's 08:00 UTC is 16:00
    assert "8 h 0 min, at midnight (UTC+08:00)" in today(ann).words("#next-deal")
    time.passes(9 * 60 * 60)
    for zone in ("", "Mars/Phobos", "../../etc/passwd", "America", "\0", "x" * 500):
        assert ann.open("today", zone=zone).status_code == 302
    assert dates_played(ann) == ["2027-01-16"]


def test_changing_zones_gives_no_second_try(ann, time):
    for zone in (LONDON, "Pacific/Kiritimati", TAIPEI):
        ann.open("today", zone=zone)
    set_clock(time, "2027-01-16 01:00", LONDON)
    ann.open("today", zone=TORONTO)
    assert dates_played(ann) == ["2027-01-15"]


@pytest.mark.parametrize(
    ("eve", "hours", "zone"), [("03-13", 23, TORONTO), ("03-27", 23, LONDON), ("10-30", 25, LONDON)]
)
def test_a_streak_holds_over_a_change_of_the_clocks(ann, time, eve, hours, zone):
    set_clock(time, f"2027-{eve} 23:59", zone)
    dabble(ann, zone=zone)
    time.passes(60)
    assert f"{hours} h 0 min" in today(ann).words("#next-deal")
    time.passes(hours * 60 * 60 - 1)
    dabble(ann)
    time.passes(1)
    dabble(ann)
    assert streak(ann) == 3


def test_a_try_from_23_57_to_00_02_is_ranked_and_the_streak_holds(ann, time):
    set_clock(time, "2027-01-15 23:57", LONDON)
    ann.open("today", SOLITAIRE, zone=LONDON)
    time.passes(5 * 60)
    assert "Back to your game" in read(ann, "/today/2027-01-15/").words(f"#{SOLITAIRE}")
    assert post(ann, f"/play/{SOLITAIRE}/today/", day="2027-01-15").url == f"/room/{ann.code}/"
    give_up_after(ann, 1)
    assert (Try.objects.get().ranked, streak(ann)) == (True, 1)
    dabble(ann)
    assert streak(ann) == 2


def test_monday_morning_and_tuesday_evening_in_california_are_two_days(ann, time):
    for moment in ("2027-01-18 08:00", "2027-01-19 20:00"):
        set_clock(time, moment, CALIFORNIA)
        dabble(ann, zone=CALIFORNIA)
    mine = read(ann, "/me/")
    assert (mine.words("#streak"), mine.attribute("#games time", "datetime")) == (
        "2 days in a row",
        "2027-01-19",
    )
    assert dates_played(ann) == ["2027-01-18", "2027-01-19"]


def test_giving_up_before_any_move_earns_no_day(ann):
    dabble(ann, pairs=0)
    assert streak(ann) == 0


def test_a_try_that_outlasts_its_date_everywhere_is_finished_and_not_ranked(ann, time):
    ann.open("today")
    ann.move("draw deck")
    set_clock(time, "2027-01-16 12:00")
    housekeeping.delete_expired()
    assert "earlier day" in ann.look().words("#daily")
    play = play_on(time, ann).play
    assert "not ranked" in ann.client.get(f"/game/{play.id}/comparison/").text
    assert tried(ann, time).seed != play.seed


def test_a_forgotten_guests_open_tries_are_not_ranked(ann, time):
    dabble(ann)
    time.passes(2 * DAY)
    dabble(ann)
    ann.open("today")
    ann.client.post("/me/forget/")
    time.passes(0), time.passes(0)
    dabble(ann)
    assert list(Try.objects.order_by("pk").values_list("ranked", flat=True)) == [True, False, False, True]


def test_the_page_renews_itself_at_its_readers_midnight(ann):
    page = read(ann, f"/today/?zone={TAIPEI}")
    assert page.attribute("noscript [http-equiv=refresh]", "content") == str(8 * 60 * 60)
    assert page.attribute("script[data-zone]", "data-seconds") == str(8 * 60 * 60)


def test_the_calendar_opens_the_dates_that_have_ended_everywhere_unranked(ann):
    links = [link["href"] for link in today(ann).select("#calendar div a")]
    assert links == [
        f"/today/2027-01-{day:02}/" for day in (*range(1, 14), 15)
    ]  # the 14th has four hours left
    assert not read(ann, "/today/2027-01-14/").select("main form")
    for day in ("2027-01-14", "2027-01-16", "2027-02-30", "0001-01-01", "9999-12-31", "soon"):
        assert ann.open("today", day=day).status_code == 400
        assert ann.client.get(f"/today/{day}/").status_code == (200 if day.startswith("2027-01") else 404)
    dabble(ann, day="2027-01-13")
    assert (Try.objects.get().ranked, Game.objects.get().counts, streak(ann)) == (False, False, 0)
    assert today(ann).attribute("#calendar .played", "href") == "/today/2027-01-13/"


def test_the_days_deals_lead_on_to_each_other_and_end_in_one_line(ann, time):
    ann.open("today", "chinese-ten")
    for game in ("underten", SOLITAIRE):
        play_on(time, ann)
        onward = ann.look().attribute("#next-deal", "action")
        assert onward == f"/play/{game}/today/"
        post(ann, onward)
    play_on(time, ann)
    line = read(ann, ann.look().attribute("#to-standings", "href")).attribute("[data-share]", "data-line")
    assert [entry.title in line for entry in CATALOG.values()] == [True] * 3


def test_the_line_to_share_tells_9_from_35_and_names_no_card(ann, time):
    tried(ann, time)
    for total in (9, 35):
        Try.objects.update(won=False, merit=1000 - total)
        line = today(ann).attribute("[data-share]", "data-line")
        assert line == f"Tens Table, 15 January. UnderTen: {total} in hand."


def test_the_result_stands_beside_the_hard_bots(ann, time, monkeypatch):
    entry = CATALOG["chinese-ten"]
    monkeypatch.setitem(entry.bots, "hard", entry.bots["medium"])  # which is how Ann plays
    score = tried(ann, time, entry.slug).result.scores[0]
    let_the_hard_bot_play()
    shown = today(ann)
    assert [each.text.strip().endswith(f"{score} points") for each in shown.select(".compared dd")] == [
        True
    ] * 2
    assert "as well as the hard bot" in shown.words(".compared-verdict")


def test_the_hard_bot_plays_a_deal_once_however_many_wait_for_it(ann, bob, cy, time, monkeypatch):
    entry = CATALOG["chinese-ten"]
    monkeypatch.setitem(entry.bots, "hard", entry.bots["medium"])
    moves, _same = (len(tried(each, time, entry.slug).moves) for each in (ann, bob))
    assert ["still playing" in today(each).words(".compared-verdict") for each in (ann, bob)] == [True] * 2
    assert let_the_hard_bot_play() == moves
    cy.open("today", entry.slug)
    assert let_the_hard_bot_play() == 0


def test_the_solitaire_is_timed_against_your_best_and_the_days_others(ann, time):
    def cleared_in(person, seconds):
        person.open("today", "tens-solitaire")
        person.close_tab()
        time.passes(seconds)
        assert person.look().attribute("#stopwatch", "data-taken") == str(seconds)
        assert play_on(time, person).play.result.winners

    cleared_in(ann, 100)
    time.passes(DAY)
    cleared_in(ann, 75)
    for seconds in (30, 75, 80, 90):
        cleared_in(Person("Other"), seconds)
    shown = today(ann)
    assert shown.words(".compared dd") == "cleared in 1:15"
    assert shown.words(".best-time") == "Your best time before was 1:40."
    assert (shown.words("#streak"), shown.select(".others")) == ("2 days in a row", [])
    assert "2 days in a row" in Shown(ann.client.get("/me/").text).words("#streak")
    quitter = Person("Other")
    quitter.open("today", "tens-solitaire")
    quitter.move("stop")
    assert (
        today(ann).words(".others") == "Of 5 other players, 4 won. You did better than 3, and as well as 1."
    )
    time.passes(DAY)
    assert streak(ann) == 2
    time.passes(DAY)
    assert streak(ann) == 0


@pytest.mark.parametrize(("dated_by_the_site", "days"), [(True, 2), (False, 1)])
def test_a_date_that_is_skipped_by_going_over_to_ones_own_zone_breaks_no_streak(
    ann, time, dated_by_the_site, days
):
    set_clock(time, "2027-01-19 07:00", "Asia/Taipei")
    dabble(ann)
    Try.objects.update(spares_next_day=dated_by_the_site)
    set_clock(time, "2027-01-20 07:00", "Asia/Taipei")
    dabble(ann, zone="Asia/Taipei")
    assert streak(ann) == days
