"""Takes a journey's steps at one site, as browsers would, and reads what each costs its process."""

import ctypes
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from secrets import token_hex
from time import clock_gettime, sleep
from typing import Any
from urllib.parse import parse_qsl, urlencode

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.addresses.journey import Step
from benchmarks.party import Push
from benchmarks.servers import Site

QUIET = 0.002  # seconds without any use of the CPU, after which a request's work is done
RESTING = 0.015  # seconds of CPU in a quarter of a second
HEADERS = {"Accept": "text/html", "Accept-Encoding": "gzip", "Accept-Language": "en-GB,en;q=0.9"}
PLACE = re.compile(r"/(room|game|challenge|club)/([^/]+)/")
QUESTIONS = ["how many cards", "jokers", "when can I declare", "red fives", "scoring a tie", "is it free"]


class Meter:
    """By the process's CPU clock, since psutil counts in hundredths of a second."""

    def __init__(self, site: Site) -> None:
        self.clock, self.ms = ctypes.c_int(), 0.0
        assert not ctypes.CDLL(None).clock_getcpuclockid(site.process.pid, ctypes.byref(self.clock))

    @contextmanager
    def reading(self) -> Iterator[None]:
        before = latest = clock_gettime(self.clock.value)
        yield
        while (now := clock_gettime(self.clock.value)) != latest:
            latest = now
            sleep(QUIET)
        self.ms = 1000 * (latest - before)

    def wait_for_rest(self) -> None:
        """Until what a journey has left behind is done, or the next one would be charged for it."""
        before = 0.0
        while (now := clock_gettime(self.clock.value)) - before > RESTING:
            before = now
            sleep(0.25)


class Client:
    """All the browsers of one journey. `cast` is from `scenes`."""

    def __init__(self, site: Site, game: str, cast: dict[str, Any], number: int = 0) -> None:
        self.site, self.meter, self.cast = site, Meter(site), cast
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
        self.connection.connect()
        self.cookies: dict[str, dict[str, str]] = {}
        self.sockets: dict[str, ClientConnection] = {}
        self.moves = iter(cast.get("moves", ()))
        self.places: dict[str, str] = {}  # the latest room's code, and so on
        self.blanks = {
            "game": game,
            "page": f"{game}/how-to-play",
            "name": cast.get("name", ""),
            "YYYY-MM-DD": str(datetime.now(UTC).date() - timedelta(days=2)),
            "question": f"{QUESTIONS[number % len(QUESTIONS)]} {number}",  # so that no cache has its answer
        }

    def take(self, step: Step) -> float:
        """The milliseconds of CPU."""
        who, place = step.who, PLACE.search(step.address)
        if who == "mover":
            seat, self.blanks["turn"], self.blanks["move"] = next(self.moves)
            who = f"seat-{seat}"
        if place and step.at:
            self.places[place[1]] = self.cast[step.at]
        self.blanks |= {"code": self.places.get("room", ""), "id": self.places[place[1]] if place else ""}
        path, fields = self.filled(step.address), dict(parse_qsl(self.filled(step.fields), True))
        self.read_pushes(wait=0)
        with self.meter.reading():
            if step.method == "SOCKET":
                self.open_socket(who, path)
            elif step.method == "SEND":
                self.sockets[who].send(json.dumps(fields))
            else:
                self.request(step, who, path, fields)
            if step.who == "mover":
                self.read_pushes(wait=60)
        return self.meter.ms

    def filled(self, text: str) -> str:
        return re.sub("<(.*?)>", lambda blank: self.blanks[blank[1]], text)

    def cookies_of(self, who: str) -> dict[str, str]:
        if who == "stranger":
            return {}
        return self.cookies.setdefault(who, {"sessionid": self.cast[who], "csrftoken": token_hex(16)})

    def request(self, step: Step, who: str, path: str, fields: dict[str, str]) -> None:
        cookies, body = self.cookies_of(who), None
        headers = HEADERS | cookie_header(cookies) | ({"HX-Request": "true"} if step.by_script else {})
        if step.method == "POST":
            body = urlencode(
                fields | {"csrfmiddlewaretoken": cookies.get("csrftoken"), "visit": token_hex(16)}
            )
            headers |= {"Origin": self.site.url, "Content-Type": "application/x-www-form-urlencoded"}
        elif fields:
            path += f"?{urlencode(fields)}"
        self.connection.request(step.method, path, body and body.encode(), headers)
        with self.connection.getresponse() as response:
            response.read()
        assert response.status == step.status, f"{step.label} got {response.status} at {path}"
        for header in response.headers.get_all("Set-Cookie", ()):
            cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        self.places |= PLACE.findall(response.headers.get("Location", ""))

    def open_socket(self, who: str, path: str) -> None:
        headers, address = cookie_header(self.cookies_of(who)), f"ws://127.0.0.1:{self.site.port}{path}"
        self.sockets[who] = socket = connect(
            address, origin=Origin(self.site.url), additional_headers=headers, proxy=None, max_queue=None
        )
        assert 'id="table"' in str(socket.recv(60))

    def read_pushes(self, wait: float) -> None:
        """Any that have come, or with a `wait` the next on each socket. No move may be refused."""
        for socket in self.sockets.values():
            if wait:
                assert not Push.read(str(socket.recv(wait))).notice
            with suppress(TimeoutError):
                while True:
                    socket.recv(0)

    def close(self) -> None:
        with self.meter.reading():
            self.connection.close()
            for socket in self.sockets.values():
                socket.close()


def cookie_header(cookies: dict[str, str]) -> dict[str, str]:
    return {"Cookie": "; ".join(map("=".join, cookies.items()))} if cookies else {}
