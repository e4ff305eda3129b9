"""`serve [--port N] [--bind ADDR]`"""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from play.management.prepared import prepare
from play.tables.clock import Clock


class Command(BaseCommand):
    help = "Migrates, loads missing pages, and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--bind", default="127.0.0.1", metavar="ADDR")

    def handle(self, *args: Any, port: int, bind: str, **options: Any) -> None:
        from play.server import serve  # which installs an event loop that no other command wants

        prepare()
        call_command("collectstatic", interactive=False, verbosity=0)
        connections.close_all()

        def ready() -> None:
            self.stdout.write(f"Tens Table is at {settings.SITE_URL or f'http://{bind}:{port}'}/")
            self.stdout.flush()

        if not serve(bind, port, Clock().run, ready):
            raise CommandError(f"Can't listen on {bind}, port {port}. Choose another with --port or --bind.")
