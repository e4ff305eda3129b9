"""People press whatever their pages show, at each game under each policy, while things go wrong."""

from random import Random
from unittest.mock import patch

import pytest

from play.catalog import CATALOG
from play.models import Game, PlayerResult
from play.rooms.drawing.table import TablePage, Viewer
from play.tables import circle, housekeeping, signals
from tests.play.people import Person, Shown, play_on, stored

DAY = 24 * 60 * 60
SELDOM = ("leave", "remove", "lock", "keep")


def open_table(policy, game, people, time):
    first, *others = people
    if policy == "known deal":
        first.open("bots", game)
        answer = first.client.post(f"/game/{play_on(time, first).play.id}/again/")
        first.code = answer.url.split("/")[2]
    else:
        first.open(policy, game, **({"mode": "round", "party": "on"} if policy == "room" else {}))
    for person in others:
        person.code = first.code
    for person in others[:2] if policy in ("room", "quick") else ():
        person.join(first.code)


def buttons(page, code):
    """Each one that would post to this room: its address, and the fields that a browser would send."""
    for button in page.select("#table button:not([disabled], [type=button])"):
        form = page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        address = button.get("formaction") or (form and form.get("action")) or ""
        if address.startswith(f"/room/{code}/") and form["id" if form.get("id") else "method"] != "move":
            yield address, form, button


def fields_of(page, form, button, dice):
    inputs = [each for each in form.select("input[name]") if not each.get("form")]
    inputs += page.select(f"input[form={form['id']}]") if form.get("id") else []
    fields = {}
    for each in (*inputs, button):
        if each.get("name") and (each.get("type") != "radio" or each.has_attr("checked")):
            fields.setdefault(each["name"], []).append(each.get("value", ""))
    changeable = [each for each in inputs if each.get("type") == "radio"]
    if changeable and button.get("id") == "save-choices":
        changed = dice.choice(changeable)
        fields[changed["name"]] = [changed["value"]]
    return fields


class Evening:
    def __init__(self, policy, game, time, dice, tables):
        self.people = [Person(name) for name in ("Ann", "Bob", "Cy", "Ann")]
        open_table(policy, game, self.people, time)
        self.code, self.time, self.dice, self.tables = self.people[0].code, time, dice, tables
        self.trimmings = {}
        self.table, self.owed, self.pressed = stored(self.code), set(), 0

    def step(self):
        person = self.dice.choice(self.people)
        what = self.dice.choices(
            [self.press, self.sleep, self.play, self.wait, self.restart], [9, 2, 3, 2, 1]
        )[0]
        self.tables.clear()
        chose = what(person)
        for after in list(self.tables):
            if after.code == self.code:
                self.check(self.table, after, chose)
                self.check_what_sockets_keep(after)
                self.table = after

    def check_what_sockets_keep(self, table):
        for guest in table.guests:
            viewer = Viewer(guest, "Ann", "token", "http://testserver")
            kept = TablePage(table, viewer, last=self.trimmings.get(guest)).trimmings
            assert kept == TablePage(table, viewer).trimmings, "a socket would show an old menu"
            self.trimmings[guest] = kept

    def press(self, person):
        page = person.look()
        found = list(buttons(page, self.code))
        if not found:
            return None
        weights = [
            1 if address.split("/")[3] in SELDOM else 20 if "start" in address else 4 for address, *_ in found
        ]
        address, form, button = self.dice.choices(found, weights)[0]
        fields = fields_of(page, form, button, self.dice)
        if address.endswith("/join/") and "name" in fields:
            fields["name"] = person.name
        answer = person.client.post(address, fields)
        notice = Shown(answer.text).notice
        # A choice of game can turn out to have too few seats. The form says so, and keeps the last choice.
        assert answer.status_code == 302 or "would have" in notice, (address, fields, notice)
        self.pressed += 1
        return address.split("/")[3], fields

    def sleep(self, person):
        if "_auth_user_id" in person.client.session:
            person.close_tab()

    def play(self, person):
        table, enough = stored(self.code), self.dice.choice([3, 1000])
        here = [
            each
            for each in self.people
            if each.client.session.get("_auth_user_id")
            in {str(seat.guest) for seat in table.players if seat.here}
        ]
        if table.stage == "playing" and here:
            stop = len(table.play.moves) + (
                enough if table.setup.options.get("mode") != "match" else min(enough, 60)
            )
            theirs = (None, *(table.seat_of(each.id) for each in here))

            def is_enough(now):
                return now.stage == "over" or len(now.play.moves) >= stop or now.awaited not in theirs

            play_on(self.time, *here, until=is_enough)

    def wait(self, person):
        self.time.passes(self.dice.choice([1, 11, 4 * DAY if self.table.awaited is not None else 45]))

    def restart(self, person):
        self.time.restart_server()

    def check(self, before, after, chose):
        action, fields = chose or ("", {})
        if after.stage == "playing":
            self.owed.discard(after.play.id)  # whoever left may have taken their seat back
            self.owed |= {
                after.play.id
                for n, seat in enumerate(after.players)
                if seat.left or (seat.guest and after.play.is_out(n))
            }
        if before.awaited is not None and len(after.play.unchosen) > len(before.play.unchosen):
            assert action == "move-for", "a choice was made for someone, and nobody asked"
        if after.stage == "over":
            self.owed.add(after.play.id)
        if after.policy.among_strangers:
            assert (after.setup.game, after.setup.options) == (before.setup.game, before.setup.options)
            return
        left_out = {seat.guest for seat in after.seats if seat.left_out} - {
            seat.guest for seat in before.seats if seat.left_out
        }
        assert not left_out or "without" in fields, "someone was left out, and nobody chose that"
        if after.games > before.games:
            dealt_in = {player.guest for player in after.play.players}
            assert all(seat.guest in dealt_in or seat.left_out for seat in after.people)
        if before.stage == "over" and circle.is_under_way(before):
            if circle.goes_on(before) and not circle.goes_on(after) and after.stage == "over":
                chosen = action in ("setup", "start", "add-bot", "remove", "leave")
                assert chosen or not any(seat.ready for seat in after.seats), (
                    "the total will go, and nobody was asked"
                )
            if after.stage == "playing" and not after.circle_games:
                assert circle.would_be_lost(before) or "without" in fields, "the total went without warning"

    def end(self):
        self.time.passes(61)
        self.time.passes(91 * DAY)
        housekeeping.delete_expired()
        for _ in range(40):
            self.time.passes(0)
        for game in Game.objects.filter(id__in=self.owed):
            assert PlayerResult.objects.filter(game=game).count() == len(game.players)
        assert Game.objects.filter(id__in=self.owed).count() == len(self.owed)


LONG_EVENINGS = [
    pytest.param(policy, seed, marks=pytest.mark.drill)
    for policy in ("room", "bots", "quick", "today", "known deal")
    for seed in (1, 2)
]


@pytest.mark.parametrize(("policy", "seed"), [("room", 0), *LONG_EVENINGS])
@pytest.mark.parametrize("game", CATALOG)
def test_buttons_work_totals_last_and_every_game_gets_its_result(game, policy, seed, time, heard):
    dice = Random(f"{game}{policy}{seed}")
    with patch("secrets.token_bytes", Random(seed).randbytes):
        evening = Evening(policy, game, time, dice, heard(signals.table_changed, "table"))
        for _ in range(150 if seed else 40):
            evening.step()
        evening.end()
    assert evening.pressed
