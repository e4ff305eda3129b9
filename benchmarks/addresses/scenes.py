"""Stocks a site with the people and tables that the journey needs. Run it in the site's shell."""

import json
from collections.abc import Callable
from io import BytesIO
from itertools import count
from random import Random
from time import time
from typing import Any
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image

from benchmarks.stock import session_of
from play.catalog import CATALOG, USUAL_LEVEL, AnyGame
from play.challenges import entering, making
from play.challenges.models import Challenge
from play.clubs import membership
from play.coach.review import Review
from play.engine.game import Pace
from play.judging import queue
from play.models import Presence, User
from play.rooms.starting import against_bots
from play.tables import attendance, dealing, moves, rows, seating, seeded, waiting
from play.tables.policy import FRIENDS
from play.tables.setups import room_setup
from play.tables.table import TURNS_MISSED_BEFORE_PLAYING_ON, Table
from rules.editing import pictures
from rules.models import Picture

OWN_GAMES, MEMBERS, MOVES = 8, 8, 6  # a regular's games of each kind; their club; the moves that are timed

reviews: dict[str, Review] = {}  # by seed, since a deal is played the same way each time


@transaction.atomic
def stock(journeys: int, seed: int) -> None:
    """Prints, for each game, what each of its journeys starts from: sessions, and parts of addresses."""
    rng, members = Random(seed), [new_guest(f"Member {n}") for n in range(MEMBERS)]
    regular = members[0]
    club = membership.found("Regulars", regular)
    for member in members:
        membership.join(club, member)
    staff = User.objects.create_superuser("Staff")
    shared = {"regular": session_of(regular), "staff": session_of(staff), "regulars": club.key}
    shared["name"] = picture()
    pasts = {slug: past_games(entry, members, rng) for slug, entry in CATALOG.items()}
    casts = {
        slug: [shared | pasts[slug][n % OWN_GAMES] | fresh_tables(entry, rng) for n in range(journeys)]
        for slug, entry in CATALOG.items()
    }
    Challenge.objects.update(bot_outcome=[False, 0, 0], due_at=None)
    Presence.objects.all().delete()
    print(json.dumps(casts))


def new_guest(name: str) -> User:
    return User.objects.create(username=uuid4().hex, name=name, password=make_password(None))


def picture() -> str:
    Image.effect_noise((600, 400), 8).save(original := BytesIO(), "PNG")
    name, content = pictures.to_webp(original.getvalue(), pictures.LONGEST_SIDE)
    pictures.keep(name, content)
    Picture.objects.create(file=name, alt="Noise")
    return name


def past_games(entry: AnyGame, members: list[User], rng: Random) -> list[dict[str, str]]:
    """One for each of the regular's own games. Their club has played a daily deal and a challenge."""
    regular, setup, seed = members[0], against_bots(entry), rng.randbytes(32).hex()
    challenge = making.with_new_deal(setup, USUAL_LEVEL, regular)
    daily = making.daily_deal(entry, timezone.localdate())
    for deal in (challenge, daily):
        deal.seed = rng.randbytes(32).hex()
        deal.save()
        for member in members:
            finish(entering.enter(deal, member, for_streak=deal is daily).split("/")[2])
    own = [
        rows.insert(seeded.start(setup, challenge.levels, regular.pk, regular.name, seed, FRIENDS))
        for _ in range(OWN_GAMES)
    ]
    for table in own:
        finish(table.code)
    shared = {
        "played": challenge.id,
        "daily": daily.tries.get(guest=regular).game_id,
        "known": moves.game_on(own[0]).id,
    }
    return [shared | {"result": table.code, "finished": moves.game_on(table).id} for table in own]


def finish(code: str) -> None:
    """With its review, as it is soon after the end."""
    before = rows.select(code)
    table = played(before, until=lambda table: False)
    rows.update(before, replace(table, version=before.version + 1))
    play = table.play
    assert play
    if play.seed not in reviews:
        reviews[play.seed] = play.entry.reviewer.review(
            play.record_without_names(), 0, (), range(len(play.moves))
        )
    queue.store(play, 0, reviews[play.seed])


def next_move(table: Table, level: str = "easy") -> tuple[int, str, str]:
    """Its seat, turn and text."""
    play = moves.game_on(table)
    seat = min((n for n, pace in enumerate(play.paces) if pace), key=lambda n: table.seats[n].moves)
    if play.pace(seat) is Pace.INTERLUDE:
        return seat, table.turn(seat), str(play.entry.engine.timeout_move(play.state, seat))
    view, legal, _names, rng = play.position(seat)
    return seat, table.turn(seat), str(play.entry.bots[play.players[seat].level or level](view, legal, rng))


def played(table: Table, until: Callable[[Table], object]) -> Table:
    while table.stage == "playing" and not until(table):
        table = moves.make_move(table, *next_move(table))
    return table


def fresh_tables(entry: AnyGame, rng: Random) -> dict[str, Any]:
    """What one journey uses up: its guests, and tables that it would take minutes or days to bring about."""
    people = {who: new_guest(who.title()) for who in ("host", "friend", "newcomer")}
    people |= {f"seat-{seat}": new_guest(f"Seat {seat}") for seat in range(4)}
    host, friend, _newcomer, *four = people.values()

    def dealt(*guests: User, bots: int = 0, timer: int | None = 60) -> Table:
        table = seating.new_table(replace(room_setup(entry), timer=timer), guests[0].pk, guests[0].name)
        for guest in guests[1:]:
            table = attendance.join(table, guest.pk, guest.name)
        for _ in range(bots):
            table = seating.add_bot(table, USUAL_LEVEL)
        return dealing.start(table, rng.randbytes(32).hex())

    def overdue() -> Table:
        table = played(dealt(friend, host, timer=None), until=lambda table: table.awaited == 0)
        return table.with_seat(0, turn_began=time() - waiting.BEFORE_A_BOT, waits_over=2)

    tables = {
        "four-people": (table := dealt(*four)),
        "own-turn": played(dealt(host, bots=1), until=lambda table: moves.game_on(table).pace(0)),
    }
    if entry.move_timer:
        tables |= {"overdue": overdue(), "abandoned": overdue()}
        tables["missed"] = dealt(friend, host).with_seat(1, missed=TURNS_MISSED_BEFORE_PLAYING_ON)
    if entry.slug == "underten":
        tables["between-rounds"] = played(dealt(host, friend), until=moves.in_interlude)
        matches = (played(dealt(host, bots=2), until=lambda table: table.only_bots_are_left) for _ in count())
        tables["knocked-out"] = next(each for each in matches if each.stage == "playing")
    script = []
    for _ in range(MOVES):
        script.append(move := next_move(table, USUAL_LEVEL))
        table = moves.make_move(table, *move)
    codes = {name: rows.insert(paused(table)).code for name, table in tables.items()}
    return {who: session_of(guest) for who, guest in people.items()} | codes | {"moves": script}


def paused(table: Table) -> Table:
    """Everyone is away, and the wait for them has yet to begin, so nothing happens until a page is opened."""
    seats = (replace(seat, away_since=time() + waiting.DAY) if seat.guest else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))
