"""`serve [--port N] [--bind ADDR]`"""

from argparse import ArgumentParser
from contextvars import Context
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.utils.module_loading import import_string

from play.management.prepared import prepare
from play.tables.clock import Clock


class Command(BaseCommand):
    help = "Migrates, loads missing pages, and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--bind", default="127.0.0.1", metavar="ADDR")

    def handle(self, *args: Any, port: int, bind: str, **options: Any) -> None:
        # Importing Daphne installs its event loop, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server, twisted_loop

        prepare()
        call_command("collectstatic", interactive=False, verbosity=0)
        connections.close_all()

        def ready() -> None:
            self.clock = twisted_loop.create_task(Clock().run(), context=Context())
            self.stdout.write(f"Tens Table is at {settings.SITE_URL or f'http://{bind}:{port}'}/")
            self.stdout.flush()

        server = Server(
            import_string(settings.ASGI_APPLICATION),
            build_endpoint_description_strings(host=bind, port=port),
            websocket_timeout=-1,
            ready_callable=ready,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Can't listen on {bind}, port {port}. Choose another with --port or --bind.")
