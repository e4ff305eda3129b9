"""What the service worker does on a line that is dead, or that has signal but no data."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.servers import Site
from tests.browser.playing import button
from tests.browser.test_pads import totals, write
from tests.line import Line


class TappedLine(Line):
    """Notes the path and Referer of each request. While it is stalled, it takes requests and answers none."""

    def __init__(self, port):
        super().__init__(port)
        self.requests, self.stalled = [], False

    async def carry(self, reader, writer):
        read = reader.read

        async def tapped(size):
            while (data := await read(size)) and self.stalled:
                pass
            if path := re.match(rb"GET (\S+)", data):
                referer = re.search(rb"\r\nReferer: http://[^/]+(\S+)", data)
                self.requests.append((path[1].decode(), referer and referer[1].decode()))
            return data

        reader.read = tapped
        await super().carry(reader, writer)


def with_worker(browser, line, url):
    page = browser(base_url=line.url, service_workers="allow")
    page.goto(url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def test_offline_a_pad_adds_up_and_play_free_now_gives_our_own_page(browser, site):
    with TappedLine(site.port) as line:
        page = with_worker(browser, line, "/offline/")
        # The count of page views leaves out what has the worker for its Referer.
        page.goto("/tens-solitaire/scoring/")
        page.locator(".tabs a").first.click()
        page.wait_for_url("**/how-to-play/")
        referers = {
            name: [referer for path, referer in line.requests if path == f"/tens-solitaire/{name}/"]
            for name in ("scoring", "how-to-play")
        }
        assert referers == {
            "scoring": ["/offline.js", None],
            "how-to-play": ["/offline.js", "/tens-solitaire/scoring/"],
        }
        button(page, "Play free now").first.click()
        page.wait_for_selector("#hand")

    page.goto("/tens-solitaire/how-to-play/")
    button(page, "Play free now").first.click()
    expect(page.locator("h1")).to_have_text("You are offline")
    page.get_by_role("link", name="Try again").press("Enter")
    page.wait_for_url("**/how-to-play/")
    page.goto("/underten/how-to-play/")
    page.get_by_role("link", name="Play free now").first.press("Enter")
    expect(page.locator("h1")).to_have_text("You are offline")

    page.goto("/underten/score-pad/?players=3&r1p0=1&r1p1=2&r1p2=3")
    totals(page, 1).to_have_text(["1", "2", "3"])
    write(page, r1p2=30)
    totals(page, 1).to_have_text(["1", "2", "30"])


@pytest.mark.drill
def test_with_signal_but_no_data_the_saved_copy_opens(browser, site):
    with TappedLine(site.port) as line:
        page = with_worker(browser, line, "/offline/")
        assert int(re.search(r"PATIENCE = (\d+)", page.request.get("/offline.js").text())[1]) <= 2000
        line.stalled = True
        page.goto("/chinese-ten/scoring/")  # which waits for its styles and scripts too
        expect(page.locator("h1")).to_contain_text("Chinese Ten")


@pytest.mark.drill
def test_a_page_that_was_not_saved_ahead_is_saved_once_it_is_read(browser, tmp_path):
    with Site(tmp_path) as site, Line(site.port) as line:
        site.manage(
            *("shell", "-c"),
            "from rules.models import Page\n"
            "for n in range(40): Page(title=f'Z{n}', path=f'z{n}', order=200 + n, published=True).save()",
        )
        page = with_worker(browser, line, "/offline/")
        page.goto("/z39/")
        page.evaluate("async () => { while (!(await caches.match('/z39/'))); }")
    for path, heading in {
        "/z39/": "Z39",
        "/z38/": "You are offline",
        "/z39/?draft=x": "You are offline",
    }.items():
        page.goto(path)
        expect(page.locator("h1")).to_have_text(heading)
