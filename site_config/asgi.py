"""The application that Daphne serves: pages by Django, sockets by Channels."""

from typing import Any

from django.core.asgi import get_asgi_application

django_application = get_asgi_application()  # sets Django up, which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from play.rooms.consumer import urlpatterns as socket_patterns  # noqa: E402
from rules.reading.cache import PageCache  # noqa: E402
from rules.reading.counts import Counting  # noqa: E402
from site_config.serving.request_queue import RequestQueue  # noqa: E402

page_cache = PageCache(RequestQueue(django_application))
pages: Any = Counting(page_cache)
router = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(socket_patterns)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne lets any visitor set the root path, by a header. It would go into links that others are shown.
    await router(scope | {"root_path": ""}, receive, send)
