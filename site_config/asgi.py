"""The application that Daphne serves: pages by Django, sockets by Channels."""

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from play.consumers import unless_down
from play.urls import socket_patterns

application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": unless_down(AuthMiddlewareStack(URLRouter(socket_patterns))),
    }
)
