"""Backups: a zip file of the uploads, the secret key, and the database as SQLite whatever it runs on."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

BATCH = 2000


def pack(folder: Path) -> Path:
    with sqlite_file(folder / "db.sqlite3") as snapshot:
        copy(connection, snapshot)
    path = folder / "backup.zip"
    path.touch(mode=0o600)
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(folder / "db.sqlite3", "db.sqlite3")
        for kept in (settings.DATA_DIR / "secret-key", *settings.MEDIA_ROOT.rglob("*")):
            archive.write(kept, kept.relative_to(settings.DATA_DIR))
    return path


def unpack(file: Path, folder: Path) -> None:
    with ZipFile(file) as archive:
        if not {"db.sqlite3", "secret-key"} <= set(archive.namelist()):
            raise BadZipFile("it lacks the database or the secret key")
        archive.extractall(folder)
    with sqlite_file(folder / "db.sqlite3") as snapshot:
        call_command("migrate", database=snapshot.alias, verbosity=0)
        copy(snapshot, connection)
    shutil.copyfile(folder / "secret-key", settings.DATA_DIR / "secret-key")
    if (folder / "uploads").is_dir():
        shutil.copytree(folder / "uploads", settings.MEDIA_ROOT, dirs_exist_ok=True)


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    database = settings.SQLITE_DATABASE | {"NAME": path}
    connections.settings["file"] = connections.configure_settings({"default": database})["default"]
    try:
        yield connections["file"]
    finally:
        connections["file"].close()
        del connections["file"], connections.settings["file"]


def copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """The target becomes what the source was at one moment, even while that is being written to."""
    if source.vendor == target.vendor == "sqlite":
        source.ensure_connection()
        target.ensure_connection()
        source.connection.backup(target.connection)
        return
    call_command("migrate", database=target.alias, verbosity=0)
    models = apps.get_models(include_auto_created=True)
    with transaction.atomic(source.alias), transaction.atomic(target.alias), target.cursor() as cursor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            copy_rows(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def copy_rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In SQL, since saving a model would touch its dates and write its history."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns, marks = ", ".join(quote(field.column or "") for field in fields), ", ".join("%s" for _ in fields)
    rows = (
        model._base_manager.using(source.alias).order_by().values_list(*(field.attname for field in fields))
    )
    values = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in rows.iterator(BATCH)
    )
    while batch := list(islice(values, BATCH)):
        target.cursor().executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})", batch
        )
