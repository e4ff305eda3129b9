"""Nothing that one visitor sends reaches another."""

import gzip

import pytest
from django.test import Client

from play.models import User
from rules.reading import cache
from tests.play.people import Shown

pytestmark = pytest.mark.usefixtures("shipped")

ODD_REQUESTS = [
    {"headers": {"Cookie": "csrftoken=bad"}},
    {"headers": {"Cookie": "messages=bad; django_language=xx"}},
    {"headers": {"HX-Request": "true", "X-Forwarded-Host": "elsewhere.test", "Range": "bytes=0-9"}},
    {"headers": [("Accept-Encoding", "gzip"), ("Accept-Encoding", "identity")]},
    {"headers": [("Accept-Encoding", "identity"), ("Accept-Encoding", "gzip")]},
    {"root_path": "/elsewhere"},
]


@pytest.mark.parametrize("url", ["/", "/tens-solitaire/how-to-play/?utm_source=first"])
@pytest.mark.parametrize("odd", ODD_REQUESTS, ids=str)
def test_a_page_is_the_same_whoever_asked_for_it_first(reader, url, odd):
    path = url.partition("?")[0]
    expected = reader.get(path)
    cache.copies.clear()
    first, plain, zipped = (
        reader.get(url, **odd),
        reader.get(path),
        reader.get(path, {"Accept-Encoding": "gzip"}),
    )
    assert (plain.content, plain.headers) == (expected.content, expected.headers)
    assert gzip.decompress(zipped.content) == expected.content
    assert not any("Set-Cookie" in answer for answer in (first, plain, zipped))


def test_a_redirect_keeps_the_visitors_own_query(reader):
    assert reader.get("/Tens/?utm_source=a")["Location"] == "/tens/?utm_source=a"
    assert reader.get("/Tens/?utm_source=b")["Location"] == "/tens/?utm_source=b"


def test_a_redirect_and_an_unknown_host_are_not_kept(reader):
    assert reader.get("/tens").status_code == 301
    assert reader.get("/", {"Host": "elsewhere.test"}).status_code == 400
    assert not cache.copies


def test_two_browsers_with_one_cookie_are_two_guests(reader):
    form = Shown(reader.get("/").text).select_one("form.starter")
    fields = {field["name"]: field.get("value", "") for field in form.select("[name]")}
    for browser in (Client(), Client()):
        browser.cookies["csrftoken"] = "a" * 32
        assert browser.post(form["action"], fields).status_code == 302
    assert User.objects.count() == 2
