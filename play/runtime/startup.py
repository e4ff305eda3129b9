"""What commands do before their own work, so that they also work on a site that has never been served.

The clients of PostgreSQL and Redis are imported only where they are used, since each costs megabytes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import Error, connection
from filelock import FileLock, Timeout


def check_database() -> None:
    try:
        if connection.vendor == "postgresql":  # past the pool, which would report only a timeout
            import psycopg

            with connection.wrap_database_errors:
                psycopg.connect(**connection.get_connection_params()).close()
        connection.introspection.table_names()
    except Error as error:
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "TENS_DATA_DIR"
        raise CommandError(f"{setting}: can't open the database: {str(error).splitlines()[0]}") from None


def check_redis() -> None:
    if settings.REDIS_URL:
        import redis

        try:
            redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3).ping()
        except (redis.RedisError, ValueError, TypeError) as error:
            raise CommandError(f"REDIS_URL: can't reach Redis: {error}") from None


def prepare(*more: str) -> None:
    check_database()
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        for command in ("migrate", *more):
            call_command(command, interactive=False, verbosity=0)
        for command in settings.STARTUP_COMMANDS:
            call_command(command)


@contextmanager
def exclusive_lock(refusal: str) -> Iterator[None]:
    """The system drops the lock however the process ends, so a crash never leaves it behind."""
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(f"The site in {settings.DATA_DIR} is already being served. {refusal}") from None
    with lock:
        yield


class PreparedCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().execute(*args, **options)
