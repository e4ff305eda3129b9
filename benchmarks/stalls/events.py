"""What happens while the tables play. Each is done as a person would do it, and returns when it is over."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from secrets import token_hex
from time import sleep
from typing import NamedTuple
from urllib.request import Request

from benchmarks.servers import Site
from benchmarks.visitor import Visitor
from play.catalog import CATALOG

QUIET_SECONDS, NEW_GUESTS, ENTRANTS, EDITED_PAGES = 10, 250, 20, 20


@dataclass
class Place:
    """A running site, as another process can reach it."""

    url: str
    folder: Path
    printed: dict[str, str]  # by each function of `stock`

    def visitor(self, who: str) -> Visitor:
        visitor = Visitor(self.url, "")
        visitor.resume("", self.printed[who])
        return visitor

    def manage(self, *arguments: str | Path) -> None:
        done = Site(self.folder).manage(*arguments)
        assert not done.returncode, done.stderr

    def run_job(self, name: str) -> None:
        (asked := self.folder / name).touch()
        while asked.exists():
            sleep(0.1)


def token_of(visitor: Visitor) -> str:
    return str(next(cookie.value for cookie in visitor.cookies if cookie.name == "csrftoken"))


def at_once(place: Place, count: int, do: Callable[[Visitor, str], object]) -> None:
    """New guests, who are spread over the games."""
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(do, [Visitor(place.url, "Ann") for _ in range(count)], cycle(CATALOG)))


def start_games(place: Place) -> None:
    at_once(place, NEW_GUESTS, lambda guest, game: guest.open(game, "bots"))


def wait_for_the_hard_bot(place: Place) -> None:
    def enter_and_wait(guest: Visitor, _game: str) -> None:
        guest.open("underten", "today")
        guest.press("leave")
        while "Hard bot" not in guest.fetch("/today/"):
            sleep(1)

    at_once(place, ENTRANTS, enter_and_wait)


def import_export(place: Place, edited: int = 0) -> None:
    for file in sorted((place.folder / "export/pages").rglob("*.md"), reverse=True)[:edited]:
        file.write_text(f"{file.read_text()}\nOne more line.\n")
    place.manage("import_content", place.folder / "export")


def add_photo(place: Place) -> None:
    owner, boundary = place.visitor("owner"), token_hex(16)
    fields = {
        'name="csrfmiddlewaretoken"': token_of(owner).encode(),
        'name="alt"': b"A photo",
        'name="upload"; filename="photo.jpg"': (place.folder / "photo.jpg").read_bytes(),
    }
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {name}\r\n\r\n".encode() + value + b"\r\n"
        for name, value in fields.items()
    )
    request = Request(f"{place.url}/admin/rules/picture/add/", body + f"--{boundary}--\r\n".encode())
    request.add_header("Content-Type", f"multipart/form-data; boundary={boundary}")
    with owner.browser.open(request) as response:
        assert response.url.endswith("/picture/"), re.findall("errorlist.*", response.read().decode())


def read_report(place: Place, name: str) -> None:
    assert "/admin/logout/" in place.visitor("owner").fetch(f"/admin/{name}/")


def download_records(place: Place) -> None:
    with place.visitor("regular").browser.open(f"{place.url}/me/records.zip") as response:
        assert response.read().startswith(b"PK")


def forget(place: Place) -> None:
    guest = place.visitor("regular")
    assert "You are forgotten" in guest.fetch("/me/forget/", {"csrfmiddlewaretoken": token_of(guest)})


class Event(NamedTuple):
    words: str
    happen: Callable[[Place], object]
    needs: str = ""  # functions of `stock`


# In this order, since the pages are to be new to the first search, and the regular guest is forgotten.
EVENTS = {
    "nothing": Event("Nothing else goes on", lambda place: sleep(QUIET_SECONDS)),
    "search": Event(
        "The first search, with 400 pages",
        lambda place: Visitor(place.url, "").fetch("/search/?q=declare"),
        "pages",
    ),
    "import": Event("An unchanged export of 400 pages is imported", import_export, "pages"),
    "edits": Event(
        f"It is imported with {EDITED_PAGES} pages changed",
        lambda place: import_export(place, EDITED_PAGES),
        "pages",
    ),
    "rewrite": Event(
        "It is imported with every page changed", lambda place: import_export(place, 400), "pages"
    ),
    "links": Event("The report of broken links", lambda place: read_report(place, "links"), "owner pages"),
    "readers": Event(
        "The report of what readers did", lambda place: read_report(place, "readers"), "owner pages counts"
    ),
    "numbers": Event(
        "The site in numbers, with 100,000 games", lambda place: read_report(place, "numbers"), "owner games"
    ),
    "counts": Event("2,000 failed searches are saved", lambda place: place.run_job("save_failed_searches")),
    "photo": Event("A photo of 48 megapixels is added", add_photo, "owner photo"),
    "backup": Event("A backup", lambda place: place.manage("backup", place.folder / "backup.zip"), "games"),
    "sweep": Event(
        "A sweep, with 100,000 sessions expired, and rooms, guests and receipts",
        lambda place: place.run_job("delete_expired"),
        "expired",
    ),
    "records": Event("A guest downloads 5,000 records", download_records, "regular"),
    "forget": Event("A guest with 5,000 games is forgotten", forget, "regular"),
    "daily": Event(f"{ENTRANTS} players wait for the hard bot on today's deal", wait_for_the_hard_bot),
    "guests": Event(f"{NEW_GUESTS} new guests start a game at once", start_games),
}
