"""`measure [--games N]`"""

from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError

from play.catalog import modules_by_game
from rules.directives.measured import FIGURES


class Command(BaseCommand):
    help = "Plays the games behind the strategy pages' figures, and rewrites their data file."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=2000, metavar="N", help="matches for each tip")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be 1 or more.")
        modules = modules_by_game("play.measuring").values()
        studies = dict(study for game in modules for study in game.studies(games))
        lines = (b'"%s": %s' % (name.encode(), msgspec.json.encode(study)) for name, study in studies.items())
        FIGURES.write_bytes(b"{\n%s\n}\n" % b",\n".join(lines))
        self.stdout.write(f"Wrote {len(studies)} studies to {FIGURES}. Restart the site to show them.")
