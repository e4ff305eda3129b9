"""Makes a site large, with a month of other people's play. Run it in the site's shell."""

from copy import copy
from datetime import timedelta
from random import Random
from secrets import token_urlsafe

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.stock import new_session
from play.catalog import CATALOG
from play.challenges import making
from play.challenges.models import Challenge, Try
from play.clubs.models import Club, Member, MonthScore
from play.models import Game, Move, PlayerResult, Room, Sitting, User

DAYS, IN_A_CLUB = 30, 8
# One game in so many.
DAILY_DEAL, CHALLENGE, TIMEOUT = 4, 20, 10
COPY_MOVES = """
    INSERT INTO play_move (game_id, number, seat, text, unchosen)
    SELECT game.id, number, seat, text, unchosen FROM play_game AS game CROSS JOIN play_move
    WHERE game_id = %s AND game.seed = %s AND game.finished_at < %s ORDER BY game.id, number
"""
COPY_BOTS_RESULTS = """
    INSERT INTO play_playerresult (game_id, seat, name, level, score, won, finished_at)
    SELECT game.id, seat, name, level, score, won, game.finished_at
    FROM play_game AS game CROSS JOIN play_playerresult
    WHERE game_id = %s AND game.seed = %s AND game.finished_at < %s AND seat > 0 ORDER BY game.id, seat
"""


@transaction.atomic
def stock(games: int, guests: int, seed: int) -> None:
    """The games are copies of one of each kind that the site has. The last day's are still in their rooms."""
    rng, first = Random(seed), Game.objects.earliest("started_at").started_at
    people = User.objects.bulk_create(User(username=f"guest-{n}", name=f"Guest {n}") for n in range(guests))
    Session.objects.bulk_create(map(new_session, people))
    finished = Room.objects.filter(game__finished_at__isnull=False, game__secret_until=None)
    originals = [finished.filter(game__slug=slug).latest("changed_at") for slug in CATALOG]
    copies = []
    for number in range(games):
        room, guest = copy(rng.choice(originals)), rng.choice(people)
        assert room.game
        game = copy(room.game)
        game.id, game.finished_at = token_urlsafe(12), first - timedelta(DAYS * (number + 1) / games)
        game.players = [{"name": guest.name, "guest": guest.pk}, *game.players[1:]]
        room.code, room.game_id = f"{number:05}", game.id
        copies.append((game, guest, room))
    Game.objects.bulk_create(game for game, _, _ in copies)
    PlayerResult.objects.bulk_create(
        PlayerResult(
            game_id=game.id,
            seat=0,
            guest_id=guest.pk,
            name=guest.name,
            score=0,
            won=rng.random() < 0.4,
            finished_at=game.finished_at or first,
        )
        for game, guest, _ in copies
    )
    for original in originals:
        assert original.game
        for sql in (COPY_MOVES, COPY_BOTS_RESULTS):
            connection.cursor().execute(sql, [original.game_id, original.game.seed, first])
    Move.objects.filter(game__in=[game for game, _, _ in copies[::TIMEOUT]], number=1).update(unchosen=True)
    Room.objects.bulk_create(room for _, _, room in copies[: games // DAYS])
    Sitting.objects.bulk_create(Sitting(room=room, guest=guest) for _, guest, room in copies[: games // DAYS])
    add_tries([(game, guest) for game, guest, _ in copies], rng)
    add_clubs(people[: guests // 4])


def add_tries(games: list[tuple[Game, User]], rng: Random) -> None:
    today, now = timezone.localdate(), timezone.now()
    deals = {
        (slug, ago): making.daily_deal(entry, today - timedelta(ago))
        for slug, entry in CATALOG.items()
        for ago in range(DAYS)
    }
    tries = [
        (deals[game.slug, DAYS * DAILY_DEAL * number // len(games)], game, guest)
        for number, (game, guest) in enumerate(games[::DAILY_DEAL])
    ]
    for game, guest in games[1::CHALLENGE]:
        deal = {"slug": game.slug, "options": game.options, "seed": game.seed, "rivals": []}
        tries.append((Challenge(maker=guest, closes_at=now, **deal), game, guest))
    Challenge.objects.bulk_create(challenge for challenge, _, _ in tries if challenge.maker_id)
    Try.objects.bulk_create(
        (
            Try(challenge=challenge, game=game, guest=guest, for_streak=bool(challenge.day), **outcome(rng))
            for challenge, game, guest in tries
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
