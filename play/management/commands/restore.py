"""`restore FILE`"""

import zlib
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from play.models import Game, User
from play.runtime.backup import unpack
from play.runtime.startup import check_database, exclusive_lock


class Command(BaseCommand):
    help = "Fills a new site from a backup, whichever database and earlier version that came from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        check_database()
        with exclusive_lock("Stop it first."), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            if connection.introspection.table_names() and (User.objects.exists() or Game.objects.exists()):
                raise CommandError(
                    "This site already has people or games. Restore into a new TENS_DATA_DIR or database."
                )
            try:
                unpack(file, Path(folder))
            except OSError as error:
                raise CommandError(f"Can't restore {file}: {error.strerror}.") from None
            except (BadZipFile, DatabaseError, EOFError, RuntimeError, ValueError, zlib.error) as error:
                raise CommandError(f"{file} is damaged, or is not a backup: {error}.") from None
        self.stdout.write(f"Restored {file}, with {Game.objects.count():,} games.")
