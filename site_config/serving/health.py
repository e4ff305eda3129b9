"""Whether the site can do its work, and figures for whoever runs it."""

from contextlib import suppress

from asgiref.sync import async_to_sync
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from play.common import outage
from play.common.time_limit import with_time_limit
from play.common.workers import FOR_REVIEWS, FOR_TABLES
from play.tables import broadcast, writer

LOOPBACK = ("127.0.0.1", "::1", "[::1]", "localhost")

Gauge("tens_sockets", "Open sockets").set_function(lambda: sum(map(len, list(broadcast.watchers.values()))))
Gauge("tens_tables", "Rooms with an open socket").set_function(lambda: len(broadcast.watchers))
Gauge("tens_database_down", "1 during an outage").set_function(lambda: outage.under_way)
QUEUE = Gauge("tens_worker_queue", "Work that is waiting or under way", ["pool"])
QUEUE.labels("tables").set_function(lambda: FOR_TABLES.queued)
QUEUE.labels("reviews").set_function(lambda: FOR_REVIEWS.queued)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with suppress(Error):
        if not (outage.under_way or writer.is_stuck()):
            async_to_sync(with_time_limit)(outage.check_moves, outage.PATIENCE)
            outage.check_pages()
            return HttpResponse("ok\n", "text/plain")
    return HttpResponse("the database is not answering\n", "text/plain", status=503)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Only for this machine. A proxy on it gives itself away, by the site's name or by its own header."""
    ends = request.META.get("REMOTE_ADDR"), split_domain_port(request.get_host())[0]
    if any(end not in LOOPBACK for end in ends) or "X-Forwarded-For" in request.headers:
        raise Http404
    return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)
