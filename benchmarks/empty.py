"""Django with one empty view and no middleware, served as the site is: the floor for any page."""

import sys

from daphne.server import Server
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path


def view(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


urlpatterns = [path("", view)]

if __name__ == "__main__":
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
    Server(
        get_asgi_application(),
        [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"],
        ready_callable=lambda: print("Tens Table is at its emptiest", flush=True),
    ).run()
