"""Makes a site large, with a month of other people's play. Run it in the site's shell."""

import json
from datetime import timedelta
from random import Random
from secrets import token_urlsafe
from time import time
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.stock import new_session
from play.catalog import CATALOG
from play.challenges import making
from play.challenges.models import Challenge, Try
from play.clubs.models import Club, Member, MonthScore
from play.models import Game, Move, Room, Sitting, User

DAYS, IN_A_CLUB = 30, 8
# One game in so many.
DAILY_DEAL, CHALLENGE, TIMEOUT = 4, 20, 10
# The ORM would take minutes over these.
COPY_GAME = """
    INSERT INTO play_game (id, finished_at, players, slug, options, seed, result, started_at)
    SELECT %s, %s, json_replace(players, '$[0]', json(%s)), slug, options, seed, result, started_at
    FROM play_game WHERE id = %s
"""
COPY_MOVES = """
    INSERT INTO play_move (game_id, number, seat, text, unchosen)
    SELECT %s, number, seat, text, unchosen FROM play_move WHERE game_id = %s
"""
COPY_RESULTS = """
    INSERT INTO play_playerresult (game_id, finished_at, guest_id, seat, name, level, score, won)
    SELECT %s, %s, CASE seat WHEN 0 THEN %s END, seat, name, level, score, won
    FROM play_playerresult WHERE game_id = %s
"""


class Copy(NamedTuple):
    id: str
    days_ago: float
    guest: User
    original: Game


def stock(games: int, guests: int, seed: int) -> None:
    """The games are copies of one of each kind that the site has."""
    connection.cursor().execute("PRAGMA cache_size = -300000")
    with connection.constraint_checks_disabled(), transaction.atomic():
        rng = Random(seed)
        people = User.objects.bulk_create(
            User(username=f"guest-{n}", name=f"Guest {n}") for n in range(guests)
        )
        Session.objects.bulk_create(map(new_session, people))
        finished = Game.objects.filter(finished_at__isnull=False, secret_until=None)
        originals = [finished.filter(slug=slug).latest("finished_at") for slug in CATALOG]
        copies = [
            Copy(token_urlsafe(12), DAYS * number / games, rng.choice(people), rng.choice(originals))
            for number in range(games)
        ]
        add_games(sorted(copies, key=lambda each: each.id))
        Move.objects.filter(game__in=[each.id for each in copies[::TIMEOUT]], number=1).update(unchosen=True)
        add_rooms([each for each in copies if each.days_ago < 1])
        add_tries(copies, rng)
        add_clubs(people[: guests // 4])


def add_games(copies: list[Copy]) -> None:
    now = timezone.now()
    with connection.cursor() as cursor:
        for game, days_ago, guest, original in copies:
            finished_at = connection.ops.adapt_datetimefield_value(now - timedelta(days_ago))
            player = json.dumps({"name": guest.name, "guest": guest.pk})
            cursor.execute(COPY_GAME, [game, finished_at, player, original.id])
            cursor.execute(COPY_MOVES, [game, original.id])
            cursor.execute(COPY_RESULTS, [game, finished_at, guest.pk, original.id])


def add_rooms(copies: list[Copy]) -> None:
    table = Room.objects.values_list("table", flat=True).filter(game=copies[0].original)[0]
    rooms = Room.objects.bulk_create(
        Room(code=f"{number:05}", version=1, table=table, game_id=each.id, changed_at=time())
        for number, each in enumerate(copies)
    )
    Sitting.objects.bulk_create(
        Sitting(room=room, guest=each.guest) for room, each in zip(rooms, copies, strict=True)
    )


def add_tries(copies: list[Copy], rng: Random) -> None:
    today, now = timezone.localdate(), timezone.now()
    deals = {
        (slug, ago): making.daily_deal(entry, today - timedelta(ago))
        for slug, entry in CATALOG.items()
        for ago in range(DAYS)
    }
    tries = [(deals[each.original.slug, int(each.days_ago)], each) for each in copies[::DAILY_DEAL]]
    for each in copies[1::CHALLENGE]:
        deal = {"slug": each.original.slug, "options": each.original.options, "seed": each.original.seed}
        tries.append((Challenge(maker=each.guest, closes_at=now, rivals=[], **deal), each))
    Challenge.objects.bulk_create(challenge for challenge, _ in tries if challenge.maker_id)
    Try.objects.bulk_create(
        (
            Try(
                challenge_id=deal.id,
                game_id=each.id,
                guest_id=each.guest.pk,
                for_streak=bool(deal.day),
                **outcome(rng),
            )
            for deal, each in tries
        ),
        ignore_conflicts=True,  # of a guest who was drawn twice for one deal
    )


def outcome(rng: Random) -> dict[str, int]:
    won = rng.random() < 0.4
    return {"won": won, "merit": 1000 * rng.randrange(-40, 40), "seconds": won * rng.randrange(30, 300)}


def add_clubs(guests: list[User]) -> None:
    clubs = Club.objects.bulk_create(Club(name=guest.name) for guest in guests[::IN_A_CLUB])
    members = Member.objects.bulk_create(
        Member(club=clubs[number // IN_A_CLUB], guest=guest) for number, guest in enumerate(guests)
    )
    month = timezone.localdate().replace(day=1)
    MonthScore.objects.bulk_create(
        MonthScore(member=each, month=month, by_day={"1": 3}, total=3) for each in members
    )
