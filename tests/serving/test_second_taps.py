"""Taps that reach a real server at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from benchmarks.servers import Postgres, Site
from tests.play.people import Shown
from tests.servers import required


class Browser:
    def __init__(self, site):
        self.port, self.cookies = site.port, SimpleCookie()

    def send(self, path, fields=None):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
        response = connection.getresponse()
        response.shown = Shown(response.read().decode())
        connection.close()
        return response

    def receive(self, response):
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response.shown

    def open(self, path):
        return self.receive(self.send(path))

    def form(self, path, **typed):
        return {"csrfmiddlewaretoken": self.open(path).attribute("[name^=csrf]", "value"), **typed}


def at_once(path, taps):
    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(lambda tap: tap[0].send(path, tap[1]), taps))


@pytest.fixture(params=["sqlite", "postgres"])
def server(request, tmp_path):
    if request.param == "sqlite":
        yield request.getfixturevalue("site")
        return
    with ExitStack() as stack:
        with required():
            database = stack.enter_context(Postgres())
        yield stack.enter_context(Site(tmp_path, DATABASE_URL=database.url))


@pytest.mark.drill
def test_continue_save_and_sign_out_each_act_once(server):
    link = "/" + server.manage("invite_editor", "Ida").stdout.strip().split("/", 3)[3]
    first, second = Browser(server), Browser(server)
    answers = at_once(link, [(first, first.form(link)), (second, second.form(link))] * 3)
    statuses = [answer.status for answer in answers]
    assert statuses in ([302, 403] * 3, [403, 302] * 3)
    winner = [first, second][statuses.index(302)]
    winner.receive(answers[statuses.index(302) + 4])

    add = "/admin/rules/faq/add/"
    answers = at_once(add, [(winner, winner.form(add, question="Twice?", body="No.", order=1))] * 4)
    winner.receive(answers[-1])
    assert {answer.headers["Location"] for answer in answers} == {"/admin/rules/faq/"}
    listed = winner.open("/admin/rules/faq/")
    assert (listed.words("#result_list").count("Twice?"), len(listed.select(".success"))) == (1, 1)

    answers = at_once("/play/sign-out/", [(winner, winner.form("/play/sign-out/", devices="others"))] * 4)
    assert {answer.shown.words("h1") for answer in answers} == {"Every other device is signed out"}
    assert winner.send("/admin/").status == 200
