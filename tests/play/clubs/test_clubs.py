"""Clubs: joining, the day's results, the month's table, the room, and what becomes of them."""

from datetime import date, timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from play.catalog import CATALOG
from play.challenges import making
from play.challenges.models import Challenge, Try
from play.clubs import membership, scores
from play.clubs.models import Club, ClubGame, MonthScore
from play.common import limits
from play.guests import renaming
from play.models import Game, Room, User
from play.moderation.models import Report
from play.tables import housekeeping
from tests.play.challenges.entrants import DAY, dabble, lines, make, post, read, set_clock
from tests.play.people import Person, play_on, stored
from tests.shown import Shown


@pytest.fixture
def club(ann, bob):
    """Ann founded it, and Bob joined."""
    link = post(ann, "/clubs/", club="Family").url
    post(bob, f"{link}join/")
    return link


def today(person, club, query=""):
    rows = read(person, club + query).select("#standings tbody tr")
    return [" ".join(row.get_text(" ").split()) for row in rows]


def month(person, club, query=""):
    return lines(read(person, club + query), "#month")


def error_in(answer):
    assert answer.status_code == 400
    return Shown(answer.text).words(".error")


def member_id(person):
    return User.objects.get(pk=person.id).memberships.get().pk


def test_the_link_shows_no_member_and_joining_is_a_choice(club, ann, cy):
    dabble(ann)
    page = read(cy, club)
    assert ("Ann" in str(page), page.select("#standings"), page.words("h1")) == (False, [], "Family")
    assert "Members will see your name, your results" in page.words("#join")
    assert cy.client.get(f"{club}join/").status_code == 405
    assert cy.client.get(club.rstrip("/")).url == club  # as a chat app may cut it
    assert cy.client.post(f"{club}join/", headers={"Origin": "https://example.org"}).status_code == 403
    assert post(cy, f"{club}join/").url == post(cy, f"{club}join/").url == club
    assert "3 members" in read(cy, club).words(".title-band")
    assert (
        cy.client.get("/club/a-guess-at-a-key/").status_code
        == post(cy, "/club/a-guess-at-a-key/join/").status_code
        == 404
    )


def test_bad_names_are_refused_and_a_second_tap_founds_one(ann):
    for fields in ({"name": ""}, {"name": "fuck"}, {"club": " "}, {"club": "fuck"}, {"club": "x" * 31}):
        assert error_in(post(ann, "/clubs/", **{"club": "Family", **fields}))
    (link,) = {post(ann, "/clubs/", club="<b>Us</b>", visit="a" * 32).url for _ in range(2)}
    assert (read(ann, link).words("h1"), Club.objects.count()) == ("<b>Us</b>", 1)
    assert error_in(post(Person("fuck"), f"{link}join/"))


def test_a_club_holds_so_many_and_a_guest_is_in_so_many(club, ann, cy, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(membership, "MOST_CLUBS", 1)
    assert "is full" in error_in(post(cy, f"{club}join/"))
    assert "Leave one first" in error_in(post(ann, "/clubs/", club="Another"))
    assert Club.objects.count() == 1


def test_a_deals_results_and_replays_are_for_members_who_have_finished_it(club, ann, bob, cy):
    dabble(ann, 0), dabble(cy, 0)
    replay = f"/game/{stored(ann.code).play.id}/"
    assert today(bob, club) == ["Bob Play Play Play", "Ann Finished"]
    assert (replay in str(read(bob, club)), bob.client.get(replay).status_code) == (False, 404)
    dabble(bob)
    assert today(bob, club)[1] == "Ann 0 cards cleared"
    assert read(bob, club).select("#standings tbody a")[1]["href"] == f"{replay}?seat=0&step=1"
    assert [each.client.get(replay).status_code for each in (bob, cy)] == [200, 404]
    assert Challenge.objects.get().seed[:16] not in bob.client.get(replay).text + bob.client.get(club).text
    assert bob.client.get(f"{replay}record.json").status_code == 404
    bob.client.post(f"{club}leave/")
    assert bob.client.get(replay).status_code == 404


def test_three_zones_share_a_months_table_and_it_has_a_winner_once_it_has_ended_everywhere(
    club, ann, bob, cy, time
):
    post(cy, f"{club}join/")
    for person, pairs, hour, zone in (
        (ann, 1, "00:01", "Asia/Taipei"),
        (bob, 2, "12:00", "Europe/London"),
        (cy, 3, "23:59", "America/Toronto"),
    ):
        set_clock(time, f"2027-01-31 {hour}", zone)
        dabble(person, pairs, zone=zone)
    dabble(ann)  # for whom it is February
    january = ["1 Cy 1 day 3 points", "2 Bob 1 day 2 points", "3 Ann 1 day 1 point"]
    assert (month(cy, club), month(ann, club)) == (january, ["1 Ann 1 day 3 points"])
    assert not read(ann, club).select("#winner")
    assert read(ann, "/yours.html").words(f".news a[href='{club}']") == "Family · place 1 of 1 this month"
    set_clock(time, "2027-02-01 12:00")
    assert {read(ann, club + query).words("#winner") for query in ("", "?day=2027-01-31")} == {
        "Cy won January 2027"
    }
    assert month(ann, club, "?day=2027-01-31") == january
    assert month(ann, club, "?day=nonsense") == month(ann, club)


@pytest.mark.drill
def test_only_a_real_ranked_try_scores_and_a_newcomer_brings_only_open_ones(club, ann, bob, cy, time):
    dabble(cy)
    time.passes(2 * DAY)
    dabble(ann, 0), dabble(ann, day="2027-01-10"), dabble(bob), dabble(cy, 2)
    assert month(ann, club) == ["1 Bob 1 day 3 points"]
    post(cy, f"{club}join/")
    assert month(ann, club) == ["1 Cy 1 day 3 points", "2 Bob 1 day 2 points"]
    assert today(ann, club, "?day=2027-01-15") == ["Ann"]


def test_a_missed_day_costs_little(club, ann, bob, time):
    set_clock(time, "2027-01-31 12:00")
    for person, days in ((ann, 30), (bob, 19)):
        by_day = {str(day + 1): 3 for day in range(days)}
        MonthScore.objects.create(member_id=member_id(person), month=date(2027, 1, 1), by_day=by_day)
    dabble(ann), dabble(bob)
    assert month(ann, club) == ["1 Ann 31 days 60 points", "1 Bob 20 days 60 points"]


def test_it_lists_the_challenges_that_members_made_since_joining(club, ann, bob, cy, time):
    make(cy)
    time.passes(1)
    post(cy, f"{club}join/")
    link = make(bob)
    assert [each["href"] for each in read(ann, club).select("#challenges a[href^='/challenge/']")] == [link]


def enter_room(person, club):
    post(person, f"{club}room/")
    return person.code


@pytest.mark.drill
def test_its_room_is_for_members_and_its_games_are_listed(club, ann, bob, cy, time):
    room = f"/room/{enter_room(ann, club)}/"
    assert enter_room(bob, club) == ann.code
    cy.open("bots")
    for client in (cy.client, Client()):
        answers = [client.get(room + each) for each in ("", "poll/", "frame/", "screen/", "club/")]
        answers.append(client.post(f"{room}join/", {"name": "Cy"}))
        assert [answer.status_code for answer in answers] == [404] * 6
    assert post(cy, f"{club}room/").url == ann.client.get(f"{room}club/").url == club
    assert ["always there" in ann.press(action).notice for action in ("lock", "keep")] == [True, True]
    ann.press("start", mode="round")
    play = play_on(time, ann, bob).play
    assert read(bob, club).attribute("#games a", "href") == f"/game/{play.id}/"


def test_its_room_is_always_there_and_absent_members_hold_no_seats(club, ann, bob, time):
    enter_room(ann, club)
    ann.close_tab()
    time.passes(2 * 60 * 60)
    enter_room(bob, club)
    assert (bob.look().people, stored(bob.code).host) == (["Bob"], bob.id)
    Room.objects.all().delete()
    enter_room(ann, club)
    assert ann.look().stage == "lobby"


def test_a_kept_room_becomes_a_clubs_and_each_chooses_to_join(ann, bob, cy):
    ann.open("room", "chinese-ten", peek="on")
    bob.join(ann.code)
    assert error_in(post(ann, "/clubs/", club="Family", room=ann.code))
    form = read(ann, ann.press("keep").attribute(".to-club", "href"))
    assert form.attribute("[name=room]", "value") == ann.code
    assert error_in(post(bob, "/clubs/", club="Family", room=ann.code))
    (club,) = {post(ann, "/clubs/", club="Family", room=ann.code).url for _ in range(2)}
    assert read(bob, bob.look().attribute(".to-club", "href")).attribute("#join", "action") == f"{club}join/"
    assert cy.client.get(f"/room/{ann.code}/").status_code == 404
    post(cy, f"{club}join/")
    assert (enter_room(cy, club), stored(ann.code).setup.options["peek"]) == (ann.code, "on")


def test_the_founder_removes_a_member_and_changes_the_link(club, ann, bob):
    enter_room(bob, club), dabble(ann)
    for fields in ({"remove": member_id(ann)}, {"link": ""}, {"club": "Mine"}):
        assert "Only the founder" in error_in(bob.client.post(f"{club}manage/", fields))
    remove = {"remove": member_id(bob)}

    async def removed_with_the_room_open():
        async with bob.socket() as socket:
            await socket.latest()
            await sync_to_async(ann.client.post)(f"{club}manage/", remove)
            assert (await socket.receive_output(10))["type"] == "websocket.close"
        async with bob.socket() as socket:
            assert "refused" in await socket.receive_json_from(timeout=10)

    async_to_sync(removed_with_the_room_open)()
    assert "removed you" in error_in(post(bob, f"{club}join/"))
    assert error_in(ann.client.post(f"{club}manage/", {"club": "fuck"}))
    new = ann.client.post(f"{club}manage/", {"link": "", "club": "Cousins", "remove": "x"}).url
    assert (bob.client.get(club).status_code, read(ann, new).words("h1")) == (404, "Cousins")
    assert post(bob, f"{new}join/").url == new


@pytest.mark.drill
def test_it_passes_on_when_its_founder_leaves_or_is_forgotten_and_ends_with_its_last_member(
    club, ann, bob, cy
):
    post(cy, f"{club}join/")
    dabble(bob, 2), dabble(cy)
    ann.client.post(f"{club}leave/")
    assert "Bob runs this club" in read(cy, club).words("#manage")
    assert "leave your clubs" in read(bob, "/me/forget/").words("main")
    bob.client.post("/me/forget/")
    assert ("Bob" in str(read(cy, club)), month(cy, club)) == (False, ["1 Cy 1 day 3 points"])
    cy.client.post(f"{club}leave/")
    assert not Club.objects.exists()


def test_reports_and_renaming_reach_its_members_and_its_name(club, ann, bob, admin_client):
    for name in ("Ann", "Family"):
        bob.client.post(f"{club}report/", {"name": name})
    assert set(Report.objects.values_list("guest", "name")) == {(ann.id, "Ann"), (ann.id, "Family")}
    async_to_sync(renaming.rename)(ann.id, "Anne")
    admin_client.post(f"/admin/play/club/{Club.objects.get().pk}/change/", {"name": "A club"})
    page = read(bob, club)
    assert (page.words("h1"), page.words("#members")) == ("A club", "Anne")


def test_it_ends_after_a_year_unused(club, ann, time):
    for days, visit, clubs in ((300, True, 1), (365, False, 1), (1, False, 0)):
        time.passes(days * DAY)
        membership.end_unused()
        assert Club.objects.count() == clubs
        if visit:
            read(ann, club)


def test_a_member_who_only_looks_on_is_kept_and_one_who_never_comes_is_not(club, ann, time):
    for _ in range(2):
        time.passes(20 * DAY)
        read(ann, club)
        housekeeping.delete_expired()
    assert "1 member" in read(ann, club).words(".title-band")


def test_someone_who_was_watching_a_kept_room_is_put_out_when_it_becomes_a_clubs(ann, cy):
    ann.open("room")
    ann.press("keep")
    cy.code = ann.code

    async def watch():
        async with cy.socket() as socket:
            await socket.latest()
            await sync_to_async(post)(ann, "/clubs/", club="Family", room=ann.code)
            return await socket.receive_output(10)

    assert async_to_sync(watch)()["type"] == "websocket.close"


def test_founding_is_limited(time, monkeypatch):
    monkeypatch.setattr("play.clubs.views.FOUNDINGS", limits.Rate("clubs", "1 per hour", "Wait."))
    assert [post(Person("Di"), "/clubs/", club="Us").status_code for _ in range(2)] == [302, 429]


def fill_a_day(club, guests, day):
    """Every member plays every deal, one makes a challenge, and the room has a game."""
    for entry in CATALOG.values():
        deal = making.daily_deal(entry, day)
        Challenge.objects.filter(pk=deal.pk).update(bot_outcome=[False, 1000, 0])
        row = {"slug": entry.slug, "options": {}, "players": [], "finished_at": timezone.now()}
        games = Game.objects.bulk_create(Game(id=f"{deal.id[:12]}{guest}", **row) for guest in guests)
        Try.objects.bulk_create(
            Try(
                challenge=deal,
                guest_id=guest,
                game=game,
                for_streak=True,
                won=False,
                merit=1000 * guest,
                seconds=0,
            )
            for guest, game in zip(guests, games, strict=True)
        )
    ClubGame.objects.bulk_create(ClubGame(club=club, game=game) for game in games[:10])
    for guest in guests[:10]:
        Challenge.objects.create(slug=entry.slug, options={}, rivals=[], maker_id=guest)
    scores.score_day(club.pk, day)


def cost_of(person, link):
    """Queries, and thousands of steps of SQLite's machine, which count every row that is looked at."""
    steps = []
    person.client.get(link)
    connection.connection.set_progress_handler(lambda: steps.append(1), 1000)
    with CaptureQueriesContext(connection) as queries:
        assert len(Shown(person.client.get(link).text).select("#standings tbody tr")) == 50 + 1
    connection.connection.set_progress_handler(None, 0)
    return len(queries), len(steps)


@pytest.mark.drill
def test_a_full_clubs_page_costs_the_same_after_a_year_as_after_a_day(club, ann, time):
    row = Club.objects.get()
    for number in range(48):
        membership.join(row, User.objects.create(username=number, name=f"Cousin {number}"))
    guests = list(row.members.values_list("guest", flat=True))
    fill_a_day(row, guests, timezone.localdate())
    queries, steps = cost_of(ann, club)
    for _ in range(36):  # every tenth day, to keep the test short
        time.traveller.shift(timedelta(days=10))
        fill_a_day(row, guests, timezone.localdate())
        ann.client.get("/today/")  # which keeps her signed in
    strangers = User.objects.bulk_create(User(username=f"stranger {number}") for number in range(1000))
    popular = Try.objects.filter(challenge__day=timezone.localdate()).values("challenge_id", "game_id")[0]
    Try.objects.bulk_create(Try(**popular, guest=each, won=False, merit=0, seconds=0) for each in strangers)
    later_queries, later_steps = cost_of(ann, club)
    assert later_queries == queries
    assert later_steps < 1.25 * steps  # there is now a last month, with a winner


def test_a_game_over_days_keeps_its_absent_players_when_another_member_comes(club, ann, bob, time):
    enter_room(ann, club), enter_room(bob, club)
    ann.press("start", timer="off")
    for _ in range(2):
        time.passes(2 * 60 * 60)
    enter_room(ann, club)
    assert stored(ann.code).guests == {ann.id, bob.id}


def test_a_new_link_shuts_out_a_seated_outsider_and_a_second_tap_leads_to_it(ann, bob):
    ann.open("room")
    bob.join(ann.code)
    ann.press("keep")
    club = post(ann, "/clubs/", club="Family", room=ann.code).url
    form = {"link": read(ann, club).attribute("[name=link]", "value")}
    assert {ann.client.post(f"{club}manage/", form).url for _ in range(2)} == {
        Club.objects.get().get_absolute_url()
    }
    assert bob.client.get(f"/room/{ann.code}/club/").status_code == 404
