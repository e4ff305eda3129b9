"""Who is at this browser. There are no accounts: a name and a session cookie make a guest."""

from datetime import timedelta
from hashlib import sha256
from uuid import uuid4

import regex
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from play.guests import sessions
from play.models import User

DOUBLE_PRESS = timedelta(seconds=30)


async def current(request: HttpRequest) -> User | None:
    """Django's `auser` changes thread twice, and then `request.user` would make its queries again."""
    needs_queries = settings.SESSION_COOKIE_NAME in request.COOKIES and not hasattr(request, "user_is_read")
    return await sync_to_async(user_of)(request) if needs_queries else user_of(request)


def user_of(request: HttpRequest) -> User | None:
    """The same, for a thread. With no cookie, or once it has been read, it makes no query."""
    user = request.user if isinstance(request.user, User) else None
    request.user_is_read = True  # type: ignore[attr-defined]
    return user


async def current_id(request: HttpRequest) -> int | None:
    guest = await current(request)
    return guest.pk if guest else None


async def current_name(request: HttpRequest) -> str:
    guest = await current(request)
    return guest.name if guest else ""


@transaction.atomic
def sign_in(request: HttpRequest, name: str, visit: str) -> User:
    """This browser's guest, now going by `name`. A browser that has none gets one."""
    if guest := user_of(request):
        guest.name, guest.last_seated = name, timezone.now()
        guest.save(update_fields=["name", "last_seated"])
    else:
        sessions.begin(request, guest := create_guest(name, visit))
    return guest


def create_guest(name: str, visit: str) -> User:
    """A form that is sent twice, before a session has begun, makes one guest: both carry one `visit`.

    No two browsers may hold the same one. So it is new in each page that is drawn for one visitor, and on a
    cached page `static/js/visit.js` makes it.
    """
    key = visit if regex.fullmatch("[0-9a-zA-Z]{32}", visit) else new_visit()
    username = f"guest-{sha256(key.encode()).hexdigest()[:32]}"
    try:
        with transaction.atomic():
            return User.objects.create(username=username, name=name, password=make_password(None))
    except IntegrityError:
        twin = User.objects.filter(username=username, date_joined__gt=timezone.now() - DOUBLE_PRESS)
        return twin.get() if twin.update(name=name) else create_guest(name, "")


def new_visit() -> str:
    return uuid4().hex
