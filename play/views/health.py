"""Whether the site can do its work."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from play.models import Room


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Room.objects.exists()
    except Error:
        return HttpResponse("the database is not answering\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
