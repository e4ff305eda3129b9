"""An outage costs nobody their turn or their place."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.apps import apps
from django.db import OperationalError
from django.utils import timezone

from play.common import jobs, outage
from play.models import Presence, Receipt, User
from play.tables import housekeeping, presence, rows, store
from tests.play.people import Shown, play_on, stored


@pytest.mark.parametrize("how", ["the database fails", "the process stalls"])
def test_a_timer_that_ran_out_in_an_outage_starts_again(match, ann, bob, time, how):
    time.passes(19.5)
    if how == "the database fails":
        outage.begin(OperationalError("gone"))
    time.traveller.shift(1 if outage.under_way else 30)
    time.passes(0)
    assert (stored(match).play.moves, outage.under_way) == ((), False)
    assert ann.look().attribute("#clock", "data-left") == "20.0"
    time.passes(20)
    assert len(stored(match).play.moves) == 1


async def test_no_timer_moves_after_a_stall_that_began_once_its_room_was_due(match, time):
    time.traveller.shift(19.9)
    time.clock.last_tick += 19.9
    time.traveller.shift(50)  # as if it waited that long for a lock
    await time.clock.fire(match)
    assert (await store.read(match)).play.moves == ()


def test_timers_wait_while_pages_fail_though_sockets_work(match, ann, bob, time):
    time.clock.pages_are_failing = True
    time.passes(25)
    time.clock.pages_are_failing = False
    time.passes(19)
    assert stored(match).play.moves == ()
    time.passes(1)
    assert len(stored(match).play.moves) == 1


def test_an_outage_lasts_until_a_large_write_succeeds(time, monkeypatch):
    def nearly_full(size):
        if size > outage.BYTES_OF_A_MOVE:
            raise OperationalError("database or disk is full")

    outage.begin(OperationalError("database or disk is full"))
    with monkeypatch.context() as patch:
        patch.setattr(outage, "write_trial", nearly_full)
        with pytest.raises(OperationalError):
            time.passes(1)
    assert outage.under_way
    time.passes(1)
    assert not outage.under_way


def test_play_goes_on_when_the_clock_is_put_back(match, ann, cy, time):
    cy.open("bots", timer="off")
    cy.move("draw deck")
    cy.move("throw", card=cy.look().hand[0])
    time.passes(0)
    time.traveller.shift(-120)
    time.passes(0)
    assert ann.look().attribute("#clock", "data-left") == "20.0"
    time.passes(1)
    assert (len(stored(cy.code).play.moves), stored(match).play.moves) == (3, ())


async def test_rooms_that_are_due_together_take_the_database_a_few_at_a_time(time, monkeypatch):
    inside, most = set(), []

    async def change(code, step):
        inside.add(code)
        most.append(len(inside))
        await asyncio.sleep(0)
        inside.remove(code)
        raise rows.NoSuchRoom(code)

    monkeypatch.setattr("play.tables.deadline_runner.change", change)
    await asyncio.gather(*map(time.clock.fire, map(str, range(100))), return_exceptions=True)
    assert (len(most), max(most)) == (100, 4)


def test_a_sweep_deletes_a_few_rows_at_a_time_and_leaves_a_backlog_for_the_next(time, monkeypatch):
    old, rests = timezone.now() - timedelta(days=2), []
    Receipt.objects.bulk_create(Receipt(page=number, at=old) for number in range(120))
    monkeypatch.setattr(housekeeping, "MOST_IN_A_SWEEP", 100)
    monkeypatch.setattr(jobs, "sleep", lambda seconds: rests.append(Receipt.objects.count()))
    housekeeping.delete_expired()
    assert rests == [70, 20]


def test_every_foreign_key_has_an_index(db):
    """Deleting a row looks for the rows that name it, in every table that can."""
    plans = {
        str(field): model._base_manager.filter(**{field.name: 1}).order_by().explain()
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.is_relation
    }
    assert "play.Challenge.source" in plans
    assert {field: plan for field, plan in plans.items() if "SCAN" in plan} == {}


async def test_a_move_that_cannot_be_stored_is_not_shown_and_can_be_made_later(match, ann, time, monkeypatch):
    def fail(*tables):
        raise OperationalError("disk I/O error")

    async with ann.socket() as socket:
        before = await socket.latest()
        with monkeypatch.context() as patch:
            patch.setattr(rows, "write", fail)
            shown = await socket.ask(turn=before.turn, move="draw deck")
        assert (shown.notice, shown.hand) == (outage.NOTICE, before.hand)
        await time.elapse(0)
        assert len((await socket.ask(turn=before.turn, move="draw deck")).hand) == 8


async def test_presence_is_put_right_after_a_long_outage(match, ann, bob, time):
    async with ann.socket():
        async with bob.socket():
            outage.begin(OperationalError("gone"))
        await sync_to_async(outage.end_if_writable)()
        await Presence.objects.filter(guest=await sync_to_async(lambda: ann.id)()).aupdate(until=0)
        await presence.expire()
        assert [seat.here for seat in (await store.read(match)).seats] == [False, True]
        await time.elapse(0)
        assert [seat.here for seat in (await store.read(match)).seats] == [True, False]


async def test_an_open_page_is_present_again_at_the_first_tick_after_the_clock_jumps(match, ann, time):
    async with ann.socket():
        time.traveller.shift(3600)
        await presence.expire()
        await time.clock.tick()
        assert [seat.here for seat in (await store.read(match)).seats] == [True, False]


def test_staff_see_real_numbers_and_guests_do_not(match, ann, bob, cy, time, client):
    cy.open("bots", "chinese-ten")
    time.passes(20)
    play_on(time, cy)
    ann.look()
    client.force_login(User.objects.create(username="Eve", is_staff=True))
    shown = Shown(client.get("/admin/numbers/").text)
    assert shown.words("#tables") == "1"
    assert [cell.text for cell in shown.select("#days tbody tr:first-child td")] == ["0", "1", "0", "1"]
    assert ann.client.get("/admin/numbers/").status_code == 302
