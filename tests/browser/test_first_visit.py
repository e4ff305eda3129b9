"""What a first visit waits for. `benchmarks/first_visit.py` times it."""

import pytest
from playwright.sync_api import expect

from site_config.serving import bundles

RULES = "/underten/how-to-play/"
# The files that came from the server, and not from the browser's cache.
FETCHED = "performance.getEntriesByType('resource').filter(file => file.transferSize)"


def fetched(page, condition="true"):
    return page.evaluate(f"{FETCHED}.filter(file => {condition}).map(file => file.name)")


@pytest.mark.drill
def test_a_table_waits_for_no_style_or_script_after_a_page_that_offers_one(browser):
    page = browser()
    page.goto(RULES, wait_until="networkidle")
    with page.expect_websocket():
        page.get_by_role("button", name="Play free now").click()
    expect(page.locator("#hand [data-card]")).to_have_count(7)
    assert [url for url in fetched(page) if url.endswith((".css", ".js"))] == []


@pytest.mark.drill
@pytest.mark.parametrize(("url", "saving_data"), [(RULES, "true"), ("/search/", "false")])
def test_nothing_is_fetched_ahead_to_save_data_or_where_no_game_starts(browser, url, saving_data):
    page = browser()
    page.add_init_script(f"Object.defineProperty(navigator.connection, 'saveData', {{value: {saving_data}}})")
    page.goto(url, wait_until="networkidle")
    assert fetched(page)
    assert fetched(page, "file.initiatorType === 'fetch'") == []


@pytest.mark.drill
def test_the_largest_paint_of_a_chinese_rules_page_needs_one_round_of_six_connections(browser):
    page = browser()
    page.goto(f"/zh-hant{RULES}")
    needed = fetched(page, "file.renderBlockingStatus === 'blocking' || file.name.includes('/img/games/')")
    assert 0 < len(needed) <= 6
    assert fetched(page, "file.name.includes('/img/games/') && file.initiatorType === 'link'")


def test_joined_scripts_share_no_names_and_outlive_each_others_errors(chromium, monkeypatch):
    scripts = {
        "js/first.js": "const word = 'first'; function say() {} throw new Error(word);",
        "js/second.js": "const word = 'second'; document.title = `${word} ${typeof say}`; // the end",
    }
    monkeypatch.setitem(bundles.BUNDLES, "two.js", list(scripts))
    monkeypatch.setattr(bundles, "source", scripts.get)
    with chromium.new_page() as page:
        with page.expect_event("pageerror") as error:
            page.add_script_tag(content=bundles.joined("two.js"))
        assert (error.value.message, page.title()) == ("first", "second undefined")
