"""What makes a site large. Run it in the site's shell."""

from datetime import timedelta
from secrets import token_hex

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from PIL import Image

from benchmarks import stock
from benchmarks.search import write_copies
from play.models import Receipt, Room, User
from rules.admin.reports import DAYS
from rules.editing import files
from rules.models import DailyCount, Page

GAMES, GAMES_OF_A_GUEST, SEARCHES_A_DAY, PHOTO = 100_000, 5000, 1000, (8000, 6000)
SESSIONS, RECEIPTS, GUESTS, ROOMS = 100_000, 2000, 2000, 500  # that have expired


def owner() -> None:
    """It prints their session."""
    print(stock.session_of(User.objects.create(username="Owner", is_staff=True, is_superuser=True)))


def regular() -> None:
    """A guest with many games. It prints their session."""
    stock.history(GAMES_OF_A_GUEST)


def games() -> None:
    stock.games(GAMES)


def pages() -> None:
    write_copies(folder := settings.DATA_DIR / "copies")
    files.import_folder(folder)
    files.export(settings.DATA_DIR / "export")


def counts() -> None:
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(1, DAYS)]
    paths = [f"/{path}/" for path in Page.objects.values_list("path", flat=True)]
    for day in days:
        searches = [token_hex(8) for _ in range(SEARCHES_A_DAY)]
        DailyCount.objects.bulk_create(
            DailyCount(day=day, kind=kind, subject=subject, count=1)
            for kind, subjects in {
                DailyCount.Kind.VIEW: paths,
                DailyCount.Kind.FAILED_SEARCH: searches,
            }.items()
            for subject in subjects
        )


def photo() -> None:
    Image.effect_noise(PHOTO, 10).convert("RGB").save(settings.DATA_DIR / "photo.jpg")


@transaction.atomic
def expired() -> None:
    """The rooms are copies of a table's, each with a game that was never finished."""
    then = timezone.now() - timedelta(days=400)
    Session.objects.bulk_create(Session(token_hex(16), "x" * 230, then) for _ in range(SESSIONS))
    Receipt.objects.bulk_create(Receipt(page=token_hex(32), at=then) for _ in range(RECEIPTS))
    User.objects.bulk_create(User(username=token_hex(16), last_seated=then) for _ in range(GUESTS))
    stock.waiting(ROOMS)
    Room.objects.filter(code__regex=r"^\d+$").update(due_at=None, changed_at=then.timestamp())
