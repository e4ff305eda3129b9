"""Rooms, driven through everything that can happen to them, in any order."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import time_machine
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from play import forms
from play.catalog import CATALOG, ENGINES
from play.engine import record
from play.engine.game import Pace
from play.tables import deadlines, dealing, moves, presence, seating
from play.tables.setups import usual_setup
from play.tables.table import Refused
from tests.play.people import choose_move

guests, games = st.integers(1, 7), st.sampled_from(list(CATALOG.values()))


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.travel, dice = time_machine.travel(1_800_000_000, tick=False), Random(0)
        self.seeds = patch("secrets.token_bytes", dice.randbytes)
        self.clock, _ = self.travel.start(), self.seeds.start()
        self.table, self.checked = None, None

    def teardown(self):
        self.travel.stop()
        self.seeds.stop()

    def attempt(self, step, *arguments):
        with suppress(Refused):
            self.table = step(self.table, *arguments)

    @initialize(entry=games, way=st.sampled_from(["room", "quick", "bots"]))
    def open(self, entry, way):
        size = {"room": entry.engine.PLAYERS[-1], "quick": entry.quick_seats, "bots": entry.usual_seats}[way]
        setup = usual_setup(entry, entry.against_bots, size)
        self.table = replace(seating.new_table(setup, 1, "Ann"), quick=way == "quick")
        if way == "bots":
            self.attempt(dealing.start_with_bots, "easy")

    @rule(guest=guests, name=st.sampled_from(["Ann", "ann", "Bot Alder"]))
    def join(self, guest, name):
        self.attempt(dealing.admit, guest, name)

    @rule(
        guest=guests,
        step=st.sampled_from([seating.leave, dealing.ask_to_start, moves.get_ready, moves.come_back]),
    )
    def press(self, guest, step):
        self.attempt(step, guest)

    @rule()
    def start(self):
        self.attempt(dealing.ask_to_start, self.table.picker)

    @rule(absent=st.sets(guests))
    def come_and_go(self, absent):
        self.attempt(presence.mark_absent, absent)

    @rule(entry=games, party=st.sampled_from(["on", "off"]), timer=st.sampled_from(["20", "off"]))
    def set_up(self, entry, party, timer):
        fields = {"game": entry.slug, "party": party, "timer": timer, "mode": "round"}
        self.attempt(dealing.set_up, self.table.host, forms.NextGameForm(fields, self.table.setup).read())

    @precondition(lambda self: self.table.seats)
    @rule(choice=st.integers(0, 7))
    def add_or_remove(self, choice):
        with suppress(Refused):
            table = seating.hosted_by(self.table, self.table.host)
            adding = choice >= len(table.seats)
            self.table = (
                seating.add_bot(table, "easy") if adding else seating.remove(table, table.seats[choice].name)
            )

    @rule(steps=st.sampled_from([1, 3, 200]), asleep=st.booleans())
    def play(self, steps, asleep):
        for _ in range(steps):
            movers = [] if asleep else self.people_to_move()
            if movers:
                seat, table = movers[0], self.table
                move = choose_move(table.play, seat, "easy")
                self.table = moves.move_by_guest(table, table.seats[seat].guest, table.turn(seat), move)
            elif deadline := deadlines.next_deadline(self.table):
                self.clock.move_to(max(deadline.at + 0.001, deadlines.time()))
                self.fire(deadline)
            self.records_hold()

    def fire(self, deadline):
        before = self.table
        if deadline.bot is None:
            self.table = deadlines.fire(before)
        else:
            move = choose_move(before.play, deadline.bot, "easy")
            self.table = moves.make_move(before, deadline.bot, before.turn(deadline.bot), move)
        assert self.table != before

    def people_to_move(self):
        players = enumerate(self.table.players) if self.table.stage == "playing" else ()
        return [
            n for n, seat in players if seat.here and self.table.play.pace(n) not in (None, Pace.INTERLUDE)
        ]

    @invariant()
    def seats_are_never_shared_or_over_the_limit(self):
        table = self.table
        assert len(table.guests) == len(table.people)
        assert len({seat.name.casefold() for seat in table.seats}) == len(table.seats)
        assert (
            sum(not seat.left for seat in table.seats)
            <= table.setup.size
            <= table.setup.entry.engine.PLAYERS[-1]
        )
        assert table.stage == "playing" or not any(seat.left for seat in table.seats)

    @invariant()
    def a_room_with_people_has_a_host(self):
        assert self.table.host in (self.table.guests or {None})

    @invariant()
    def a_game_with_someone_present_has_a_next_step(self):
        if (self.table.stage == "playing" or self.table.gathering) and not self.table.paused:
            assert self.people_to_move() or deadlines.next_deadline(self.table)

    @invariant()
    def records_hold(self):
        if self.table.stage == "over" and self.checked != self.table.play.id:
            self.checked = self.table.play.id
            record.verify(self.table.play.record(), ENGINES)


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(settings.get_profile("seeded"), max_examples=60, stateful_step_count=30)
