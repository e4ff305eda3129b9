"""A person at a browser, as far as the server can tell: forms, cookies and a socket."""

import re
from functools import cached_property
from http.cookiejar import Cookie, CookieJar
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener


class Visitor:
    def __init__(self, url: str, name: str, cookies: CookieJar | None = None) -> None:
        self.url, self.name, self.code = url, name, ""
        self.cookies = CookieJar() if cookies is None else cookies

    @cached_property
    def browser(self) -> OpenerDirector:
        return build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def resume(self, code: str, session: str = "") -> None:
        """Takes up where a browser with a room's page open would be."""
        self.code = code
        for name, value in {"csrftoken": token_hex(16), "sessionid": session}.items():
            if value:
                self.cookies.set_cookie(
                    Cookie(
                        0,
                        name,
                        value,
                        None,
                        False,
                        "127.0.0.1",
                        False,
                        False,
                        "/",
                        True,
                        False,
                        None,
                        True,
                        None,
                        None,
                        {},
                    )
                )

    def fetch(self, path: str, fields: dict[str, object] | None = None) -> str:
        body = None if fields is None else urlencode(fields).encode()
        with self.browser.open(self.url + path, body, timeout=60) as response:
            if "/room/" in response.url:
                self.code = response.url.split("/")[4]
            return str(response.read().decode())

    def open(self, game: str, how: str, **fields: object) -> str:
        self.fetch(f"/play/{game}/{how}/", {"name": self.name, **fields})
        return self.code

    def look(self) -> str:
        return self.fetch(f"/room/{self.code}/")

    def press(self, action: str, **fields: object) -> str:
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self.fetch(f"/room/{self.code}/{action}/", {"csrfmiddlewaretoken": token, **fields})

    def join(self, code: str) -> None:
        self.code = code
        self.look()
        self.press("join", name=self.name)

    def link_to_game(self) -> str:
        return str(re.findall('href="(/game/[^/]+/)', self.look())[0])

    def socket(self) -> dict[str, Any]:
        """The arguments of websockets' `connect`."""
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)
        return {
            "uri": f"ws{self.url.removeprefix('http')}/ws/room/{self.code}/",
            "origin": self.url,
            "additional_headers": {"Cookie": cookies},
            "proxy": None,
            "ping_interval": None,
        }
