"""Keeps the middleware on one thread. A change of thread costs more than most queries do."""

import asyncio
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_only_middleware

VISITOR_HUNG_UP = 499  # nginx's status for it

GetResponse = Callable[[HttpRequest], HttpResponse]


@sync_only_middleware
def on_one_thread(get_response: GetResponse) -> GetResponse:
    """Listed last, it has Django run the other middleware in one visit to the request's thread.

    Otherwise each would go there and back before the view, and again after it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            return get_response(request)
        except asyncio.CancelledError:  # which would be logged as an error, if it left the thread
            return HttpResponse(status=VISITOR_HUNG_UP)

    return middleware
