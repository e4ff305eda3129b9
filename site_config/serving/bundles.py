"""Joins styles and scripts into few files, since each request costs a slow line a round trip.

`collectstatic` finds a bundle as it does any static file. Under `make dev` it is joined when it is asked for.
"""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

from play.catalog import CATALOG

# The files in each, in order. A script here can't import or export.
BUNDLES = {
    "bundles/frame.css": ["css/base.css", "css/cards.css", "css/overlays.css"],
    "bundles/article.css": ["css/pages.css", "css/article.css", "css/illustrations.css"],
    "bundles/table.css": [
        "css/table.css",
        "css/lobby.css",
        "css/attendance.css",
        *(f"css/{game}.css" for game in CATALOG),
        "css/portraits.css",
        "css/highlights.css",
        "css/teaching.css",
        "css/large-cards.css",
    ],
    "bundles/before-paint.js": ["js/settings.js", "js/taps.js", "js/sheets.js"],
    "bundles/frame.js": ["js/languages.js", "js/input-methods.js"],
    "bundles/pages.js": ["js/visit.js", "js/rooms/fetch-ahead.js"],
    "bundles/room.js": [
        "vendor/htmx-4.0.1/htmx.min.js",
        "vendor/htmx-4.0.1/hx-ws.min.js",
        "js/retries.js",
        "js/rooms/notices.js",
        "js/rooms/table.js",
        "js/rooms/moves.js",
        "js/rooms/unfinished.js",
        "js/rooms/countdown.js",
        "js/rooms/presets.js",
        "js/share.js",
        "js/rooms/connection.js",
        "js/rooms/outbox.js",
        "js/rooms/attention.js",
        "js/rooms/sounds.js",
        "js/rooms/shortcuts.js",
        "js/rooms/lessons.js",
        "js/rooms/bubbles.js",
        "js/rooms/highlights.js",
        "js/rooms/reactions.js",
        "js/notifications/offer.js",
        "js/over_days/background.js",
        "js/rooms/start.js",  # after all that listen to htmx or the socket
        "js/rooms/flights.js",  # last, since the deal has the browser lay the table out
    ],
}
STYLE_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
SCRIPT_COMMENT = re.compile(r"^ *//.*", re.MULTILINE)  # only whole lines, since a string may hold "//"
URL = re.compile(r'(?<=url\(")[^"]+')


def source(path: str) -> str:
    return (settings.ROOT / "static" / path).read_text("utf-8")


def style(path: str) -> str:
    """Without its comments, and with addresses that lead from the bundle."""
    text, folder = STYLE_COMMENT.sub("", source(path)), posixpath.dirname(path)
    return f"/* {path} */" + URL.sub(lambda url: posixpath.normpath(f"../{folder}/{url[0]}"), text)


def script(path: str) -> str:
    """Like a module, it keeps its names to itself, and an error in it stops no other."""
    text = SCRIPT_COMMENT.sub("", source(path))
    return f"try {{ // {path}\n{text}\n}} catch (error) {{ reportError(error); }}\n"


def joined(bundle: str) -> str:
    if bundle.endswith(".css"):
        return "".join(map(style, BUNDLES[bundle]))
    return '"use strict";\n' + "".join(map(script, BUNDLES[bundle]))


class BundleFinder(BaseFinder):
    def __init__(self) -> None:
        self.folder = FileSystemStorage(settings.DATA_DIR / "joined")
        self.storages = {"": self.folder}  # as Django's finders have, and ServeStatic expects

    def write(self, bundle: str) -> str:
        """Only if it has changed, since its date tells a browser whether to fetch it again."""
        file, content = Path(self.folder.path(bundle)), joined(bundle).encode()
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        return str(file)

    def find(self, path: str, find_all: bool = False, **more: Any) -> Any:
        if path not in BUNDLES:
            return []
        return [self.write(path)] if find_all else self.write(path)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for bundle in BUNDLES:
            self.write(bundle)
            yield bundle, self.folder
