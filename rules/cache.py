"""Whole pages, kept in each process for readers without a session, until any content changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from asgiref.sync import sync_to_async
from cachetools import LRUCache
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from play import outage
from rules.models import Edition

TRACKING = (b"utm_", b"fbclid", b"gclid")  # tags on a link that make no difference to the page


class Copy(NamedTuple):
    edition: UUID | None
    headers: list[tuple[bytes, bytes]]
    body: bytes


copies: LRUCache[tuple[object, ...], Copy] = LRUCache(maxsize=512)


def edition() -> UUID | None:
    return next(iter(Edition.objects.values_list("stamp", flat=True)), None)


def new_edition(**signal: Any) -> None:
    Edition.objects.update_or_create(pk=1, defaults={"stamp": uuid4()})


def cached(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a view whose answer is the same for every reader without a session."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: str) -> HttpResponse:
        # Read first: a change made meanwhile must outdate this copy.
        getattr(request, "scope", {})["edition"] = edition()
        response = view(request, **kwargs)
        private = settings.SESSION_COOKIE_NAME in request.COOKIES
        response["Cache-Control"] = "private, no-cache" if private else "no-cache"
        patch_vary_headers(response, ["Cookie"])
        return response

    return marked


class PageCache:
    """Stands in front of Django, so that a cached page costs one query and nothing else."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        zipped = b"gzip" in headers.get(b"accept-encoding", b"")
        key = scope["path"], headers.get(b"host"), headers.get(b"x-forwarded-proto"), zipped
        if not is_shared(scope):
            await self.application(scope, receive, send)
        elif (copy := copies.get(key)) and await is_current(copy):
            seen = (b"ETag", headers.get(b"if-none-match")) in copy.headers
            await send(
                {"type": "http.response.start", "status": 304 if seen else 200, "headers": copy.headers}
            )
            await send({"type": "http.response.body", "body": b"" if seen else copy.body})
        else:
            await self.keep(key, scope, receive, send)

    async def keep(self, key: tuple[object, ...], scope: Any, receive: Any, send: Any) -> None:
        sent = []

        async def copying(message: dict[str, Any]) -> None:
            if "edition" in scope:
                sent.append(message)
                if sent[1:] and sent[0]["status"] == 200 and not message.get("more_body"):
                    body = b"".join(part.get("body", b"") for part in sent)
                    copies[key] = Copy(scope["edition"], sent[0]["headers"], body)
            await send(message)

        await self.application(scope, receive, copying)


def is_shared(scope: Any) -> bool:
    session = settings.SESSION_COOKIE_NAME.encode()
    return (
        scope["method"] == "GET"
        and not any(name == b"cookie" and session in value for name, value in scope["headers"])
        and all(tag.startswith(TRACKING) for tag in scope["query_string"].split(b"&") if tag)
    )


async def is_current(copy: Copy) -> bool:
    with suppress(Error):
        return outage.under_way or copy.edition == await sync_to_async(edition)()
    return True  # while the database is down, nobody can have edited it
