"""A queue for SQLite's write lock, which has none: a waiting writer naps, and busier ones overtake it."""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

PATIENCE = 1  # seconds. After that the database is probably stuck, and each writer finds out for itself

next_to_write = Lock()


def join(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "sqlite" and in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, in_turn)


def in_turn(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]) -> Any:
    """Only the writer at the head of the queue tries for the lock. A transaction takes that as it begins."""
    needs_the_lock = not (context["connection"].in_atomic_block or sql.lstrip().startswith("SELECT"))
    at_the_head = needs_the_lock and next_to_write.acquire(timeout=PATIENCE)
    try:
        return execute(sql, values, many, context)
    finally:
        if at_the_head:
            next_to_write.release()
