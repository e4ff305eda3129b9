"""Reading, and being found."""

import json
from urllib.parse import urldefrag, urljoin

import pytest

from rules.models import Page
from tests.play.people import Shown

pytestmark = pytest.mark.usefixtures("shipped")


def test_a_crawl_from_home_finds_every_page_no_broken_link_and_no_cookie(client):
    links, pages = {"/"}, {}
    while unread := {urldefrag(link).url for link in links} - pages.keys():
        for url in unread:
            response = client.get(url)
            assert (url, response.status_code, dict(response.cookies)) == (url, 200, {})
            pages[url] = Shown(response.text)
            links |= {urljoin(url, link["href"]) for link in pages[url].select("a[href]")}
            assert not pages[url].select(".error")
    for url, anchor in map(urldefrag, links):
        assert not anchor or len(pages[url].find_all(id=anchor)) == 1, f"{url}#{anchor}"
    assert {page.get_absolute_url() for page in Page.objects.all()} <= pages.keys()


def test_the_policy_is_strict_on_a_cached_page_too(reader):
    for _ in range(2):
        policy = reader.get("/underten/how-to-play/")["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_a_page_is_served_from_the_cache_and_answers_304(reader, django_assert_num_queries):
    first = reader.get("/faq/", headers={"Accept-Encoding": "gzip"})
    with django_assert_num_queries(2):
        again = reader.get("/faq/?utm_source=x", headers={"Accept-Encoding": "gzip"})
        unchanged = reader.get("/faq/", headers={"Accept-Encoding": "gzip", "If-None-Match": first["ETag"]})
    assert (again.content, again["Content-Encoding"], unchanged.status_code) == (first.content, "gzip", 304)
    assert "Is it free?" in reader.get("/faq/").text


def test_the_cache_is_not_for_searches_or_for_someone_with_a_session(reader):
    assert reader.get("/tens/")["Cache-Control"] == "no-cache"
    assert reader.get("/tens/", {"Cookie": "sessionid=x"})["Cache-Control"] == "private, no-cache"
    assert reader.get("/search/?q=yaniv").text != reader.get("/search/?q=frog").text


def test_a_page_describes_itself_to_search_engines(client):
    shown = Shown(client.get("/underten/how-to-play/?utm_source=x").text)
    assert shown.attribute("[rel=canonical]", "href") == "http://testserver/underten/how-to-play/"
    assert shown.attribute("[name=description]", "content").startswith("You start with seven cards")
    crumbs, questions = json.loads(shown.select_one("[type='application/ld+json']").string)["@graph"]
    assert [crumb["name"] for crumb in crumbs["itemListElement"]] == ["Tens Table", "How to play UnderTen"]
    asked = [question["name"] for question in questions["mainEntity"]]
    assert "Is UnderTen like Yaniv or Dhumbal?" in asked
    assert "Is Tens the same as Ten-Twenty-Thirty?" not in asked
    assert "<loc>http://testserver/tens/</loc>" in client.get("/sitemap.xml").text
    assert "Disallow: /room/" in client.get("/robots.txt").text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("under 10", "/underten/how-to-play/"),
        ("ＵＮＤＥＲ １０", "/underten/how-to-play/"),
        (" Yaniv ", "/underten/how-to-play/"),
        ("jian hong dian", "/chinese-ten/how-to-play/"),
        ("撿紅點", "/chinese-ten/how-to-play/"),
        ("红点", "/chinese-ten/how-to-play/"),
        ("red frog", "/chinese-ten/variations/#red-frog-black-frog"),
        ("deck runs out", "/underten/how-to-play/#when-the-deck-runs-out"),
        ("need an account", "/faq/#faq-account"),
    ],
)
def test_search_finds_the_right_page(client, query, found):
    assert Shown(client.get("/search/", {"q": query}).text).attribute(".results a", "href") == found


@pytest.mark.parametrize(
    ("query", "said"),
    [("<b>zzqq\0(", "Nothing matches “<b>zzqq"), ("x" * 101, "100 characters"), ("", "Try")],
)
def test_a_search_without_results_says_so(client, query, said):
    assert said in Shown(client.get("/search/", {"q": query}).text).words("#results")


def test_a_missing_page_suggests_others(client):
    response = client.get("/chinese-ten/rules/")
    assert response.status_code == 404
    assert Shown(response.text).attribute(".results a", "href") == "/chinese-ten/how-to-play/"


@pytest.mark.parametrize("typed", ["/Tens/", "/tens"])
def test_an_address_is_forgiven_its_case_and_last_slash(client, typed):
    assert client.get(typed).url == "/tens/"


@pytest.mark.parametrize("url", ["/play", "/search", "/play/underten"])
def test_so_is_the_last_slash_of_other_routes(client, url):
    assert client.get(url).url == f"{url}/"
