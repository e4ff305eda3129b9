"""The application that Daphne serves: pages by Django, sockets by Channels."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from play.consumers import unless_down
from play.urls import socket_patterns
from rules.cache import PageCache

pages: Any = PageCache(get_asgi_application())
sockets = unless_down(AuthMiddlewareStack(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
