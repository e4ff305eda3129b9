"""Many sockets at once: at one table, and after a restart."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from play.common import admission, limits
from play.guests import sessions
from play.models import User
from play.rooms import consumer
from play.rooms.drawing import spectators
from play.rooms.drawing.table import TablePage, Viewer, render_table
from play.tables import broadcast, store
from tests.play.people import Person, stored


@pytest.fixture
def one_place(monkeypatch):
    monkeypatch.setattr(admission, "places", asyncio.Semaphore(1))


async def test_pages_are_let_in_by_turns_and_one_that_hung_up_is_skipped(one_place):
    let_in, hung_up = [], {name: asyncio.Event() for name in "abc"}

    async def page(name):
        async with admission.turn(hung_up[name].wait):
            let_in.append(name)

    async with admission.places:
        pages = [asyncio.create_task(page(name)) for name in "abc"]
        hung_up["b"].set()
        await asyncio.wait([pages[1]])
        assert let_in == []
    await asyncio.wait(pages)
    assert let_in == ["a", "c"]


def test_timers_wait_for_a_crowd_to_be_let_in_but_not_for_ever(match, ann, bob, time, monkeypatch):
    monkeypatch.setattr(admission, "is_crowded", lambda: True)
    time.passes(50, watched_by=(ann, bob))
    time.passes(19, watched_by=(ann, bob))
    assert stored(match).play.moves == ()
    time.passes(1)
    assert len(stored(match).play.moves) == 1


async def test_a_seat_is_not_refused_for_its_neighbours_connections(match, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", replace(limits.CONNECTIONS, allowed="1 per minute"))
    cy.code, first_words = match, []
    for person in (cy, cy, ann, bob, bob):
        async with person.socket() as socket:
            first_words.append((await socket.receive_from())[:5])
    assert first_words == ["<div ", '{"ref', "<div ", "<div ", '{"ref']


@pytest.mark.parametrize("name", ["", "Cy", '"><b>李'])
def test_a_spectator_is_shown_what_they_would_be_alone(finished, ann, name):
    viewer = Viewer(999, name, "t" * 32, "http://testserver", "v" * 32)
    ann.open("room")
    for table in (finished, stored(ann.code)):
        assert spectators.render_for_spectator(table, viewer) == render_table(table, viewer)


async def test_a_move_is_drawn_once_for_all_spectators_and_shows_them_no_hand(match, ann, bob, monkeypatch):
    drawn_for, html = [], TablePage.html

    def counting(page):
        drawn_for.append(page.viewer.guest)
        return html(page)

    await sync_to_async(bob.press)("leave")
    async with AsyncExitStack() as stack:
        own, leaver = [await stack.enter_async_context(person.socket()) for person in (ann, bob)]
        stranger = Person("")
        stranger.code = match
        crowd = [await stack.enter_async_context(stranger.socket()) for _ in range(3)]
        for socket in (own, leaver, *crowd):
            await socket.latest()
        monkeypatch.setattr(TablePage, "html", counting)
        assert len((await own.ask(turn=(await store.read(match)).turn(0), move="draw deck")).hand) == 8
        assert (await leaver.latest()).select("#take-back")
        seen = [await socket.latest() for socket in crowd]
    assert not any(shown.hand for shown in seen)
    assert len({shown.attribute("#visit", "value") for shown in seen}) == len(crowd)
    assert drawn_for.count(None) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda: None,
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="!another"),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.update(session_data=SessionStore().encode({})),
        lambda: Session.objects.all().delete(),
    ],
    ids=["unchanged", "locked out", "signed out elsewhere", "expired", "nobody's", "gone"],
)
def test_a_socket_finds_its_guest_only_by_a_good_session(ann, change, rf):
    ann.open("room")
    key, request = ann.client.session.session_key, rf.get("/")
    expected = None if change() else User.objects.values().get()
    request.COOKIES["sessionid"] = key
    found = async_to_sync(sessions.user_at)(request)
    assert (found and {name: vars(found)[name] for name in User.objects.values().get()}) == expected


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_planted_session_key_is_replaced_at_sign_in(ann, is_stored):
    planted = "a" * 32
    if is_stored:
        Session.objects.create(pk=planted, expire_date=timezone.now() + timedelta(days=1))
    ann.client.cookies["sessionid"] = planted
    ann.open("room")
    assert Session.objects.get().pk == ann.client.cookies["sessionid"].value != planted


async def test_a_quiet_page_that_asked_for_heartbeats_gets_them(match, ann, bob, time, monkeypatch):
    clock = [1000]
    monkeypatch.setattr(consumer, "monotonic", lambda: clock[0])
    async with ann.socket(query="?heartbeats") as asking, bob.socket() as usual:
        await usual.latest(), await asking.latest()
        for seconds, beats in ((3, 0), (1, 1), (1, 1), (3, 2)):
            clock[0] += seconds
            time.traveller.shift(-120)  # the time of day plays no part
            await broadcast.beat()
            assert (asking.output_queue.qsize(), usual.output_queue.qsize()) == (beats, 0)
        assert await asking.receive_json_from() == {"alive": True}


async def test_a_notice_lasts_four_seconds_even_if_the_clock_steps_back(match, ann, time, monkeypatch):
    clock = [1000]
    monkeypatch.setattr(consumer, "monotonic", lambda: clock[0])
    async with ann.socket() as socket:
        await socket.latest()
        await socket.ask(turn="stale", move="declare")
        time.traveller.shift(-120)
        for seconds, shown in ((3, True), (2, False)):
            clock[0] += seconds
            assert bool((await socket.ask(seen=0)).select("#notice")) is shown
