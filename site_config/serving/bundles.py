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

# The files of `static/css/` or `static/js/` in each, in order. A script here can't import or export.
BUNDLES = {
    "bundles/frame.css": ["base", "cards", "overlays"],
    "bundles/article.css": ["pages", "article", "illustrations"],
    "bundles/table.css": [
        *("table", "lobby", "attendance"),
        *CATALOG,
        *("portraits", "highlights", "teaching", "large-cards"),
    ],
    "bundles/before-paint.js": ["settings", "taps", "sheets"],
    "bundles/frame.js": ["languages", "input-methods"],
    "bundles/pages.js": ["visit", "rooms/fetch-ahead"],
    "bundles/room.js": [
        "rooms/table",
        "rooms/moves",
        "rooms/unfinished",
        "rooms/countdown",
        "rooms/presets",
        "share",
        "rooms/connection",
        "rooms/outbox",
        "rooms/attention",
        "rooms/sounds",
        "rooms/shortcuts",
        "rooms/lessons",
        "rooms/bubbles",
        "rooms/highlights",
        "rooms/reactions",
        "notifications/offer",
        "over_days/background",
    ],
}
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
URL = re.compile(r'(?<=url\(")[^"]+')


def source(path: str) -> str:
    return (settings.ROOT / "static" / path).read_text("utf-8")


def style(path: str) -> str:
    """Without its comments, and with addresses that lead from the bundle."""
    text, folder = COMMENT.sub("", source(path)), posixpath.dirname(path)
    return f"/* {path} */" + URL.sub(lambda url: posixpath.normpath(f"../{folder}/{url[0]}"), text)


def script(path: str) -> str:
    """Like a module, it keeps its names to itself, and an error in it stops no other."""
    return f"try {{ // {path}\n{source(path)}\n}} catch (error) {{ reportError(error); }}\n"


def joined(bundle: str) -> str:
    if bundle.endswith(".css"):
        return "".join(style(f"css/{name}.css") for name in BUNDLES[bundle])
    return '"use strict";\n' + "".join(script(f"js/{name}.js") for name in BUNDLES[bundle])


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
