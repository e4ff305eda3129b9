"""Pages that must find their own way back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import against_bots, button

pytestmark = pytest.mark.drill


@pytest.mark.parametrize("as_released", ["", "?assets=older"])
def test_a_page_from_an_older_version_reloads_itself_once(browser, as_released):
    page, sockets = browser(), []
    against_bots(page, timer="off")
    page.on("websocket", lambda socket: sockets.append(socket.url))

    def older(route):
        route.fulfill(
            body=re.sub(r"\?assets=\w+", as_released, route.fetch().text()), content_type="text/html"
        )

    page.route(page.url, older, times=1)
    page.reload()
    with page.expect_event("load", timeout=25_000):
        expect(page.locator("#table meta")).to_have_count(1)
    button(page, "Draw").first.click()
    expect(page.locator("#hand [data-card]")).to_have_count(8)
    assert (len(sockets), page.locator("#table meta").count()) == (2, 0)


def test_a_page_that_was_refused_for_too_many_comes_back_after_a_pause(browser):
    page, tries = browser(), []

    def refuse_once(socket):
        tries.append(socket)
        if len(tries) > 1:
            socket.connect_to_server()
        else:
            socket.send('{"refused": "Too many."}')
            socket.close(code=4429)

    page.clock.install()
    page.route_web_socket(re.compile("/ws/"), refuse_once)
    against_bots(page, timer="off")
    expect(page.locator("#connection")).to_have_text("Too many.")
    page.clock.run_for(4000)
    assert len(tries) == 1
    page.clock.run_for(19_000)
    page.clock.run_for(1000)
    expect(page.locator("#connection")).to_have_text("")
