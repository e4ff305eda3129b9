"""Whole pages, kept in each process for readers without a session, until any content changes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from asgiref.sync import sync_to_async
from cachetools import LRUCache
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.decorators import async_only_middleware

from rules.models import Edition

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


class Copy(NamedTuple):
    edition: UUID | None
    content: bytes
    headers: dict[str, str]


copies: LRUCache[tuple[object, ...], Copy] = LRUCache(maxsize=512)


def edition() -> UUID | None:
    return next(iter(Edition.objects.values_list("stamp", flat=True)), None)


def new_edition(**signal: Any) -> None:
    Edition.objects.update_or_create(pk=1, defaults={"stamp": uuid4()})


def cached(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a view whose answer is the same for every reader without a session."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: str) -> HttpResponse:
        request.META["edition"] = edition()  # read first: a change made meanwhile must outdate this copy
        response = view(request, **kwargs)
        response["Cache-Control"] = "private, no-cache" if has_session(request) else "no-cache"
        patch_vary_headers(response, ["Cookie"])
        return response

    return marked


@async_only_middleware
def page_cache(get_response: Handler) -> Handler:
    """Comes first among the middleware, so that a cached page costs one query and nothing else."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or has_session(request):
            return await get_response(request)
        zipped = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        # Links arrive with all sorts of tracking tags, which make no difference to the page.
        asked = tuple(name for name in request.GET if not name.startswith(("utm_", "fbclid", "gclid")))
        key = request.scheme, request.META.get("HTTP_HOST"), request.path, zipped
        copy = None if asked else copies.get(key)
        if copy and await is_current(copy):
            response = HttpResponse(copy.content, headers=copy.headers)
            return get_conditional_response(request, etag=response["ETag"], response=response) or response
        response = await get_response(request)
        if "edition" in request.META and response.status_code == 200 and not asked:
            copies[key] = Copy(request.META["edition"], response.content, dict(response.headers))
        return response

    return middleware


async def is_current(copy: Copy) -> bool:
    with suppress(Error):
        return copy.edition == await sync_to_async(edition)()
    return True  # while the database is down, nobody can have edited it


def has_session(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES
