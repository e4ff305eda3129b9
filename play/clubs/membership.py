"""Founding, joining and leaving a club, and its end."""

from datetime import timedelta

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from play.challenges.models import new_id
from play.clubs import room, scores
from play.clubs.models import Club, Member
from play.common.names import BadName, read_name
from play.common.refused import Refused
from play.models import Sitting, User
from play.moderation import listed_names
from play.tables.housekeeping import delete_gently
from play.words import _

MOST_MEMBERS, MOST_CLUBS = 50, 10  # in a club, and for a guest
LONGEST_NAME = 30
LASTS_UNUSED = timedelta(days=365)


def read_club_name(typed: str) -> str:
    if not typed.strip():
        raise BadName(_("Give the club a name."))
    listed_names.check(name := read_name(typed, LONGEST_NAME))
    return name


@transaction.atomic
def found(name: str, founder: User) -> Club:
    join(club := Club.objects.create(name=name), founder)
    return club


@transaction.atomic
def join(club: Club, guest: User) -> None:
    Club.objects.filter(pk=club.pk).update(used_on=timezone.localdate())  # a second tap waits here
    if club.members.filter(guest=guest).exists():
        return
    if club.removed.contains(guest):
        raise Refused(_("The founder removed you from this club."))
    if club.members.count() >= MOST_MEMBERS:
        raise Refused(_("This club is full: it holds %(most)d.", most=MOST_MEMBERS))
    if guest.memberships.count() >= MOST_CLUBS:
        raise Refused(_("You can be in %(most)d clubs at most. Leave one first.", most=MOST_CLUBS))
    club.members.create(guest=guest)
    scores.score_open_days(club.pk)


def leave(member: Member, removed: bool = False) -> None:
    """They lose any seat in its room."""
    with transaction.atomic():
        if removed:
            member.club.removed.add(member.guest_id)
        strike_off(member)
    if code := member.club.room_id:
        async_to_sync(room.put_out)(code, member.guest_id)


def strike_off(member: Member) -> None:
    """Their points go with them, and the club goes with its last member."""
    Club.objects.select_for_update(no_key=True).filter(pk=member.club_id).first()  # first, as scoring does
    Member.objects.filter(pk=member.pk).delete()
    scores.score_open_days(member.club_id)
    Club.objects.filter(pk=member.club_id, members=None).delete()


def change_link(club: Club) -> None:
    """Nobody who was removed has the new one, unless they are meant to. A seat in its room leads to it."""
    club.key = new_id()
    with transaction.atomic():
        club.save(update_fields=["key"])
        club.removed.clear()
    outsiders = Sitting.objects.filter(room=club.room_id or "").exclude(
        guest__in=club.members.values("guest")
    )
    for seat in outsiders:
        async_to_sync(room.put_out)(seat.room_id, seat.guest_id)


def note_use(club: Club) -> None:
    if club.used_on != (today := timezone.localdate()):
        Club.objects.filter(pk=club.pk).update(used_on=today)


def note_visit(member: Member) -> None:
    """It counts as taking a seat, so that a member who only looks on isn't forgotten after a month."""
    note_use(member.club)
    if member.guest.last_seated < timezone.now() - timedelta(days=1):
        User.objects.filter(pk=member.guest_id).update(last_seated=timezone.now())


def end_unused() -> None:
    unused = Club.objects.filter(Q(used_on__lt=timezone.localdate() - LASTS_UNUSED) | Q(members=None))
    delete_gently(unused)
