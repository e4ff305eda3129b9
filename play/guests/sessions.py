"""Signing a browser in and out."""

from functools import partial
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, get_user, login, logout, user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware

from play.guests.backends import SessionStore
from play.models import Presence, Sitting, User
from play.tables import renaming, signals, store

BACKEND = "play.guests.backends.GuestBackend"


def begin(request: HttpRequest, user: User) -> None:
    before = request.user.pk
    login(request, user, backend=BACKEND)
    if before and before != user.pk:
        reconnect_sockets(before)


@receiver(user_logged_in)
def keep_csrf_secret(request: HttpRequest, **signal: Any) -> None:
    """Django draws a new secret at each sign-in, which expires every form that is open in another tab.

    It does so in case someone planted or read the old one. But the secret alone forges nothing: a browser
    names the origin of each POST, which Django checks too, and sends no session cookie with one from another
    site. The session's key is still replaced.
    """
    CsrfViewMiddleware(lambda request: HttpResponse()).process_request(request)  # reads the cookie again


def end(request: HttpRequest, user: User) -> None:
    logout(request)
    reconnect_sockets(user.pk)


def end_others(request: HttpRequest, user: User) -> None:
    """Sessions and sign-in links are all signed with their user's password, even one that can't be typed.

    This session keeps its key, so that it goes on even if the answer never reaches its browser.
    """
    user.set_unusable_password()
    user.key_made_at = None
    user.save(update_fields=["password", "key_made_at"])
    request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.save()
    signals.other_devices_signed_out.send(None, guest=user, session=request.session.session_key)
    request.session.modified = False  # a later save could undo that of a second tap


def reconnect_sockets(guest: int) -> None:
    """A socket learns who it is for only as it opens, so it would go on showing that guest's hand."""
    seated, present = (rows.objects.filter(guest=guest).values_list("room") for rows in (Sitting, Presence))
    codes = [code for (code,) in seated.union(present)]
    async_to_sync(store.change_each)(codes, partial(renaming.reconnect, guest=guest))


async def user_at(request: HttpRequest) -> User | None:
    """For a socket or a poll. It leaves the cookie alone, which another tab may be changing just now."""
    copy = HttpRequest()
    copy.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = await sync_to_async(get_user)(copy)
    return user if isinstance(user, User) else None
