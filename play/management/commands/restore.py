"""`restore FILE`"""

import shutil
import zlib
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from play.management.copying import copy, opened
from play.management.prepared import alone, reach_database
from play.models import Game, User


class Command(BaseCommand):
    help = "Fills a new site from a backup, whichever database and earlier version that came from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reach_database()
        with alone("Stop it first."), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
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


def unpack(file: Path, folder: Path) -> None:
    with ZipFile(file) as archive:
        if not {"db.sqlite3", "secret-key"} <= set(archive.namelist()):
            raise BadZipFile("it lacks the database or the secret key")
        archive.extractall(folder)
    with opened(folder / "db.sqlite3") as snapshot:
        call_command("migrate", database=snapshot.alias, verbosity=0)
        copy(snapshot, connection)
    shutil.copyfile(folder / "secret-key", settings.DATA_DIR / "secret-key")
    if (folder / "uploads").is_dir():
        shutil.copytree(folder / "uploads", settings.MEDIA_ROOT, dirs_exist_ok=True)
