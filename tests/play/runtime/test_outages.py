"""An outage costs nobody their turn or their place."""

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError

from play.models import User, Visit
from play.runtime import outage
from play.tables import presence, rows, store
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


async def test_a_move_that_cannot_be_stored_is_not_shown_and_can_be_made_later(match, ann, time, monkeypatch):
    def fail(*tables):
        raise OperationalError("disk I/O error")

    async with ann.socket() as socket:
        before = await socket.latest()
        with monkeypatch.context() as patch:
            patch.setattr(rows, "update", fail)
            shown = await socket.ask(turn=before.turn, move="draw deck")
        assert (shown.notice, shown.hand) == (outage.NOTICE, before.hand)
        await time.elapse(0)
        assert len((await socket.ask(turn=before.turn, move="draw deck")).hand) == 8


async def test_presence_is_put_right_after_a_long_outage(match, ann, bob, time):
    async with ann.socket():
        async with bob.socket():
            outage.begin(OperationalError("gone"))
        outage.end()
        await Visit.objects.filter(guest=await sync_to_async(lambda: ann.id)()).aupdate(until=0)
        await presence.expire_visits()
        assert [seat.here for seat in (await store.read(match)).seats] == [False, True]
        await time.elapse(0)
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
