"""The page cache: whole pages, in each process's memory, for readers without a session.

The home page is shared by those with a session too, since what is personal on it is fetched after it.

Any change to the content makes a new “edition”, and a copy from an older edition is not used.

A cached page is rendered for a request that is made up here, from the page's `Variant` alone. So no header or
cookie that one visitor sent can affect what another gets.
"""

from asyncio import Queue
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from uuid import UUID, uuid4

from cachetools import LRUCache
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from play.common import outage
from play.common.sql import run
from play.common.time_limit import with_time_limit
from rules import addresses

T = TypeVar("T")

EDITION_TIMEOUT = 0.5  # seconds. If the database takes longer, the cached copy is served
TRACKING = (b"utm_", b"fbclid", b"gclid")  # tags on a link that make no difference to the page


class Variant(NamedTuple):
    """All that a shared page may depend on, apart from the content."""

    path: str
    scheme: str
    host: str
    language: str
    zipped: bool

    @classmethod
    def asked_for_by(cls, request: HttpRequest) -> "Variant":
        zipped = bool(re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))
        language = addresses.split(request.path)[0]
        return cls(request.path, str(request.scheme), request.get_host(), language, zipped)

    def as_scope(self) -> dict[str, Any]:
        headers = [
            (b"host", self.host.encode()),
            (b"accept-encoding", b"gzip" if self.zipped else b"identity"),
        ]
        return {"type": "http", "method": "GET", "scheme": self.scheme, "path": self.path, "headers": headers}


class Copy(NamedTuple):
    edition: UUID | None
    headers: list[tuple[bytes, bytes]]
    body: bytes
    status: int = 200


copies: LRUCache[Variant, Copy] = LRUCache(maxsize=512)


def edition() -> UUID | None:
    """In SQL, since this is all that a cached page does, and the ORM would take most of its time."""
    rows = run("SELECT stamp FROM rules_edition")
    return UUID(str(rows[0][0])) if rows else None


def new_edition(**signal: Any) -> None:
    """In SQL, since an import does this for each file, while moves wait."""
    run(
        "INSERT INTO rules_edition VALUES (1, %s) ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp",
        uuid4().hex,
    )


def per_edition(make: Callable[[], T]) -> Callable[[], T]:
    """Keeps a function's result in this process, for each language, until any content changes."""
    kept: dict[str | None, tuple[UUID | None, T]] = {}
    lock = Lock()  # so that readers who arrive together wait for one result

    @wraps(make)
    def current() -> T:
        stamp, language = edition(), get_language()
        with lock:
            if language not in kept or kept[language][0] != stamp:
                kept[language] = stamp, make()
            return kept[language][1]

    return current


def cached(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a read-only view whose answer is the same for every reader without a session."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: str) -> HttpResponse:
        response = view(request, **kwargs)
        private = settings.SESSION_COOKIE_NAME in request.COOKIES or "draft" in request.GET
        response["Cache-Control"] = "private, no-cache" if private else "no-cache"
        patch_vary_headers(response, ["Cookie"])
        return response

    marked.is_cached = True  # type: ignore[attr-defined]
    return require_safe(marked)


class PageCache:
    """ASGI middleware in front of Django, so that a cached page costs one query and nothing else."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        copy = None
        if is_shared(scope):
            request = ASGIRequest(scope | {"query_string": b""}, BytesIO())
            with suppress(DisallowedHost, Error):  # Django then sends its own error page
                copy = await self.copy_of(Variant.asked_for_by(request))
        if copy is None or 300 <= copy.status < 400:  # a redirect passes on the visitor's own query
            await self.application(scope, receive, send)
            return
        seen = (b"ETag", request.META.get("HTTP_IF_NONE_MATCH", "").encode()) in copy.headers
        status = 304 if seen else copy.status
        await send({"type": "http.response.start", "status": status, "headers": copy.headers})
        await send({"type": "http.response.body", "body": b"" if seen else copy.body})

    async def copy_of(self, variant: Variant) -> Copy | None:
        if (copy := copies.get(variant)) and await is_current(copy):
            return copy
        if (
            outage.under_way
            or not (route := addresses.route(variant.path))
            or not hasattr(route.func, "is_cached")
        ):
            return None
        copy = await self.ask_django(variant)
        if copy.status == 200:
            copies[variant] = copy
        return copy

    async def ask_django(self, variant: Variant) -> Copy:
        # Read first, so that a change made meanwhile outdates this copy.
        stamp = await with_time_limit(edition, EDITION_TIMEOUT)
        incoming: Queue[dict[str, Any]] = Queue()
        outgoing: Queue[dict[str, Any]] = Queue()
        incoming.put_nowait({"type": "http.request"})
        await self.application(variant.as_scope(), incoming.get, outgoing.put)
        head, *parts = (outgoing.get_nowait() for _ in range(outgoing.qsize()))
        headers = [(name, value) for name, value in head["headers"] if name.lower() != b"set-cookie"]
        return Copy(stamp, headers, b"".join(part.get("body", b"") for part in parts), head["status"])


def is_shared(scope: Any) -> bool:
    session = settings.SESSION_COOKIE_NAME.encode()
    has_session = any(name == b"cookie" and session in value for name, value in scope["headers"])
    return (
        scope["method"] == "GET"
        and (not has_session or addresses.split(scope["path"])[1] == "/")
        and all(tag.startswith(TRACKING) for tag in scope["query_string"].split(b"&") if tag)
    )


async def is_current(copy: Copy) -> bool:
    with suppress(Error):
        return outage.under_way or copy.edition == await with_time_limit(edition, EDITION_TIMEOUT)
    return True  # while the database is down or stuck, nobody can have edited it
