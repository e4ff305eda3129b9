"""Reads what whoever runs the site has set. A wrong value stops start-up, by name."""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock


def data_dir(default: Path) -> Path:
    path = Path(os.environ.get("TENS_DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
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
    with FileLock(folder / "secret-key.lock"):
        if not path.exists():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower() or "on"
    if value not in ("on", "off"):
        raise SystemExit(f"{name} must be on or off.")
    return value == "on"


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not re.fullmatch(r"rediss?://(\S*@)?[\w.-]+(:\d+)?(/\d*)?(\?\S*)?", url):
        raise SystemExit("REDIS_URL must be an address such as redis://127.0.0.1:6379/0.")
    return url
