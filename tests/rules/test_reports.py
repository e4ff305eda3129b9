"""What editors can see of what readers do, and of broken links."""

from datetime import timedelta

import pytest

from rules.editing import editors
from rules.models import DailyCount, Faq, Page
from rules.reading import counts
from tests.play.people import Shown

pytestmark = pytest.mark.usefixtures("time", "shipped")

RULES = "/underten/how-to-play/"


def rows(editor, table, url="/admin/readers/"):
    found = Shown(editor.get(url).text).select(f"#{table} tr:has([scope=row])")
    return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in found]


def test_views_and_presses_are_counted_with_no_cookie_and_no_write(editor, reader, django_assert_num_queries):
    tag = reader.get(RULES)["ETag"]
    with django_assert_num_queries(2):  # each asks for the edition
        answers = [reader.get(f"{RULES}?utm_source=x"), reader.get(RULES, {"If-None-Match": tag})]
    referer = f"http://testserver{RULES}?utm_source=x"
    reader.get("/play/underten/", {"Referer": referer})  # a link to more ways is no press
    headers = [(b"host", b"testserver"), (b"referer", referer.encode())]
    counts.count_request(
        {"method": "POST", "path": "/play/underten/bots/", "query_string": b"", "headers": headers}, 302
    )
    reader.get("/")
    assert not any("Set-Cookie" in answer for answer in answers)
    assert rows(editor, "pages") == [["How to play UnderTen", "3", "1"], ["Home page", "1", "0"]]


@pytest.mark.parametrize(
    ("url", "headers"),
    [
        (RULES, {"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"}),
        (RULES, {"Referer": "http://testserver/offline.js"}),
        (RULES, {"Sec-Purpose": "prefetch"}),
        (f"{RULES}?draft=abc", {}),
        ("/nowhere/", {}),
        ("/sitemap.xml", {}),
        ("/play/underten/", {"Referer": f"http://elsewhere.test{RULES}"}),
        ("/play/underten/", {"Referer": "http://testserver/room/BCDFG/"}),
        ("/play/underten/", {"Referer": f"http://testserver{RULES}", "Cache-Control": "max-age=0"}),
    ],
)
def test_what_no_reader_did_is_not_counted(reader, url, headers):
    reader.get(url, headers)
    counts.save()
    assert not DailyCount.objects.exists()


def test_figures_are_by_day_and_follow_a_page_that_moves(editor, reader, page, time):
    for _ in range(2):
        reader.get("/underten/scoring/")
        counts.save()
    time.traveller.shift(timedelta(days=1))
    editor.save(page, path="moved")
    reader.get("/moved/")
    assert [row[:2] for row in rows(editor, "days")[:2]] == [["Sat 16 Jan", "1"], ["Fri 15 Jan", "2"]]
    assert rows(editor, "pages") == [[page.title, "3", "0"]]
    assert rows(editor, "pages", "/admin/readers/?day=2027-01-15") == [[page.title, "2", "0"]]


def test_searches_that_found_nothing_are_listed_whole_and_forgotten_in_time(editor, reader, time):
    for query in ("zzq", "zzqqx", "ZZQQX+", "%3Cb%3Ezzqq%00", "declare"):
        reader.get(f"/search/?q={query}")
    assert rows(editor, "searches") == [["zzqqx", "2"], ["<b>zzqq", "1"]]
    time.traveller.shift(counts.SEARCHES_KEPT + timedelta(days=1))
    reader.get("/")
    counts.save()
    assert list(DailyCount.objects.values_list("subject", flat=True)) == ["/"]


def test_a_flood_of_searches_fills_no_memory_and_stops_no_view(reader):
    for number in range(counts.MOST_UNSAVED + 50):
        counts.count_failed_search(f"q{number}")
    reader.get("/")
    assert len(counts.unsaved) == counts.MOST_UNSAVED + 1


def test_any_number_of_counts_is_added_by_one_statement(django_assert_num_queries):
    for _ in range(2):
        for number in range(counts.MOST_UNSAVED):
            counts.count_failed_search(f"q{number}")
        with django_assert_num_queries(5):  # also the pages, the old searches and a savepoint's two
            counts.save()
    assert DailyCount.objects.filter(count=2).count() == counts.MOST_UNSAVED


def test_the_shipped_site_has_no_broken_link(editor):
    assert "No link is broken" in editor.get("/admin/links/").text


def test_broken_links_are_listed_with_their_place_and_cause(editor, page):
    editor.force_login(editors.appoint("Eve"))
    editor.save(Page.objects.get(key="underten/print-sheet"), path="sheet")
    editor.add("page", title="Hidden", description="Hidden.", path="hidden", _draft="")
    sound = "/ /faq/#faq-free /underten/print-sheet/ /Tens ../strategy/ #here /play/underten/ https://example.org/x"
    broken = {
        "/gone/": "Nothing has that address.",
        "http://testserver/gone.html": "Nothing has that address.",
        "strategy": "Nothing has that address.",
        "/hidden/": "That page is not published.",
        "/tens/#none": "That page has no such heading.",
        "#none": "That page has no such heading.",
        "/play/snap/": "That game can’t be played here.",
        f"/uploads/{'0' * 16}-1x1.webp": "That picture has been deleted.",
    }
    editor.save(
        page, body="## Here\n" + " ".join(f"[a]({link})" for link in (*sound.split(), *broken)), _draft=""
    )
    editor.save(Faq.objects.get(key="free"), body="[a](/gone/)")
    assert rows(editor, "broken", "/admin/links/") == [
        *([f"Page: {page} (draft)", link, why] for link, why in broken.items()),
        ["FAQ: Is it free? Can I play for money?", "/gone/", "Nothing has that address."],
    ]
