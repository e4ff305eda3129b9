"""Whether the site can do its work."""

from contextlib import suppress

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from play.models import Room
from play.runtime import outage


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with suppress(Error):
        if not outage.under_way:
            Room.objects.exists()
            return HttpResponse("ok\n", "text/plain")
    return HttpResponse("the database is not answering\n", "text/plain", status=503)
