"""For the few statements that run so often that the ORM would be most of their cost."""

from datetime import datetime
from typing import Any

from django.db import connection


def run(sql: str, *values: Any) -> list[Any]:
    """The rows that a statement gives, if it gives any."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


def stored(moment: datetime) -> object:
    """As the ORM would write it."""
    return connection.ops.adapt_datetimefield_value(moment)
