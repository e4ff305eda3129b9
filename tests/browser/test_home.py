"""The home page, before and after a first game."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import DESKTOP, PHONE, assert_accessible, button, double_tap, drill

SMALL = {"width": 320, "height": 568}


@pytest.mark.parametrize("size", [SMALL, drill(PHONE), drill(DESKTOP)])
def test_it_knows_someone_who_has_played_and_does_not_jump(browser, size):
    page, fetched = browser(viewport=size), []
    page.on("request", lambda request: request.resource_type == "fetch" and fetched.append(request.url))
    page.goto("/")
    for name in ("Today’s deal", "My games"):
        expect(page.locator(".masthead").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(page.locator("#yours")).to_be_hidden()
    assert ([url for url in fetched if "/static/" not in url], page.context.cookies()) == ([], [])
    double_tap(button(page, "Play free now").first, gap=30)
    page.wait_for_selector("#hand")
    room, held = page.url, []

    page.route("**/yours.html", lambda route: held.append(route))
    with page.expect_request("**/yours.html"):
        page.goto("/")
    page.evaluate("document.fonts.ready")
    place = page.locator(".shelf").bounding_box()
    held[0].continue_()
    expect(page.locator(".back-to")).to_have_count(1)
    expect(page.locator(".back-to")).to_be_in_viewport(ratio=1)
    assert page.locator(".shelf").bounding_box() == place
    assert_accessible(page)

    button(page, "Play free now").first.click()
    page.wait_for_url(room)
    page.goto("/")
    page.locator(".tile", has_text="Chinese Ten").click()
    expect(page.locator("#daily")).to_be_visible()
