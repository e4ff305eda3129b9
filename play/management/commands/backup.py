"""`backup FILE`"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from play.runtime.backup import pack
from play.runtime.startup import check_database


class Command(BaseCommand):
    help = "Writes the database, the uploads and the secret key to one zip file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        check_database()
        if not connection.introspection.table_names():
            raise CommandError(f"There is no site to back up in {settings.DATA_DIR}. Check the settings.")
        migrations = MigrationExecutor(connection)
        if connection.vendor != "sqlite" and migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            raise CommandError(
                "The database is from an older version. Back it up with that one, or serve first."
            )
        try:
            # Beside its final place, so that a file of that name is only ever a whole backup.
            with TemporaryDirectory(dir=file.parent) as folder:
                pack(Path(folder)).replace(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Wrote {file}. It holds the secret key and the seeds of live games: keep it private."
        )
