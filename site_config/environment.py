"""Reads what whoever runs the site has set. A wrong value stops start-up, by name."""

import os
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from zoneinfo import available_timezones

import dj_database_url
from filelock import FileLock


def data_dir(default: Path) -> Path:
    path = Path(os.environ.get("TENS_DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=path).close()
    except OSError as error:
        raise SystemExit(f"TENS_DATA_DIR: can't use {path}: {error.strerror}.") from None
    return path


def site_url() -> str:
    url = os.environ.get("SITE_URL", "").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://[\w.-]+(:\d+)?", url):
        raise SystemExit("SITE_URL must be an address with no path, such as https://cards.example.org.")
    return url


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(50))
            key = path.read_bytes().decode(errors="replace").strip()
    except OSError as error:
        raise SystemExit(f"TENS_DATA_DIR: can't use {path}: {error.strerror}.") from None
    if not key or "\0" in key or "\N{REPLACEMENT CHARACTER}" in key:
        raise SystemExit(
            f"TENS_DATA_DIR: the secret key in {path} is {'damaged' if key else 'empty'}. Put back the one"
            " from a backup, or delete the file to get a new key, which signs everybody out."
        )
    return key


def write_whole(path: Path, text: str) -> None:
    """The file is private, and gets its name only when all of it is on the disk."""
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower() or "on"
    if value not in ("on", "off"):
        raise SystemExit(f"{name} must be on or off.")
    return value == "on"


def time_zone() -> str:
    name = os.environ.get("TENS_TIME_ZONE", "").strip()
    if not name:
        return "UTC"
    for known in available_timezones():
        if known.lower() == name.lower():
            return known
    raise SystemExit("TENS_TIME_ZONE must name a time zone, such as Asia/Taipei.")


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not re.fullmatch(r"rediss?://(\S*@)?[\w.-]+(:\d+)?(/\d*)?(\?\S*)?", url):
        raise SystemExit("REDIS_URL must be an address such as redis://127.0.0.1:6379/0.")
    return url


def redis_prefix(url: str, database: dict[str, Any]) -> str:
    """Redis pub/sub ignores database numbers, so sites that share a server need different prefixes."""
    from redis.connection import parse_url  # imported late, since it takes megabytes

    return f"tens-{parse_url(url).get('db', 0)}-{database['NAME']}-"  # type: ignore[no-untyped-call]


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return sqlite(folder / "db.sqlite3")
    try:
        found = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise SystemExit("DATABASE_URL must be an address such as postgresql://tens:secret@127.0.0.1/tens.")
    # The pool soon stops backing off, so that it notices promptly when a database has come back.
    pool = {"min_size": 2, "max_size": 10, "timeout": 3, "reconnect_timeout": 1}
    options: Any = found.get("OPTIONS", {})
    return found | {"OPTIONS": {"connect_timeout": 3, "tcp_user_timeout": 5000, **options, "pool": pool}}


def sqlite(path: Path) -> dict[str, Any]:
    # In SQLite's default mode, writers that meet fail with "database is locked" instead of waiting.
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    # Requests take turns on a few threads, and each thread keeps its connection.
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options, "CONN_MAX_AGE": None}
