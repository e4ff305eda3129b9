"""Starting a try: the same seat against the same bots, with no clock for a move and no hints."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.urls import reverse
from msgspec.structs import replace

from play.challenges import hard_bot
from play.challenges.models import Challenge, Try
from play.common.refused import Refused
from play.models import Room, User
from play.rooms.starting import table_name
from play.tables import rows, seeded
from play.tables.policy import Policy
from play.tables.table import Setup
from play.words import Message, _

MOST_ENTRANTS = 200  # a daily deal takes any number
DAILY, NEW_DEAL, KNOWN_DEAL = POLICY_NAMES = "daily-deal", "challenge", "known-deal"
NEXT_GAME = "next-game"  # the key of a policy's note

first_tries = Try.objects.filter(repeat=False)


def policy_for(challenge: Challenge, next_game: str = "") -> Policy:
    """`next_game` is the daily deal that its result leads on to."""
    secret_until = None if challenge.has_ended else challenge.closes_at
    return Policy(
        DAILY if challenge.day else KNOWN_DEAL if challenge.source_id else NEW_DEAL,
        notes=((NEXT_GAME, Message(next_game)),) if next_game else (),
        secret_until=secret_until.timestamp() if secret_until else None,
        hints=False,
        counts=secret_until is not None,  # or else its cards could be known
        must_end=challenge.closes_at is None,
        for_one_game=True,
    )


def enter(challenge: Challenge, guest: User, next_game: str = "", for_streak: bool = False) -> str:
    """The address of the guest's try, begun now if they have none. Of two taps, the database keeps one."""
    if not first_tries.filter(challenge=challenge, guest=guest).exists():
        with suppress(IntegrityError), transaction.atomic():
            if not challenge.day:
                challenge = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
                if first_tries.filter(challenge=challenge).exclude(guest=guest).count() >= MOST_ENTRANTS:
                    raise Refused(_("This challenge is full: it takes %(most)d players.", most=MOST_ENTRANTS))
            new = Try(challenge=challenge, ranked=not challenge.has_ended, for_streak=for_streak)
            return reverse("room", args=[start(new, guest, next_game)])
    games = first_tries.filter(challenge=challenge, guest=guest).exclude(game=challenge.source_id)
    room = Room.objects.filter(game__in=games.values("game")).only("code").first()  # unless it has gone on
    return reverse("room", args=[room.code]) if room else challenge.get_absolute_url()


def play_once_more(known: Challenge, guest: User) -> str:
    return reverse("room", args=[start(Try(challenge=known, repeat=True, ranked=False), guest)])


@transaction.atomic
def start(new: Try, guest: User, next_game: str = "") -> str:
    """The code of its room."""
    challenge, levels = new.challenge, new.challenge.levels
    setup = Setup(challenge.slug, challenge.options, len(levels), timer=None)
    policy = policy_for(challenge, next_game)
    table = seeded.start(setup, levels, guest.pk, table_name(guest), challenge.seed, policy)
    assert table.play
    new.guest, new.game_id = guest, table.play.id
    new.save()  # before its game, which ends as it is stored if the deal leaves no move
    hard_bot.ask_for(challenge)
    return rows.insert(table if challenge.is_timed else replace(table, timed_from=None)).code
