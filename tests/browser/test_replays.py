import pytest
from playwright.sync_api import expect

from benchmarks.servers import Site
from play.engine.cards import commitment
from tests.browser.playing import (
    DESKTOP,
    against_bots,
    assert_accessible,
    button,
    cards,
    make_move,
    play_out,
    underten_move,
)
from tests.servers import HURRIED


def badly(page):
    """Throws its lowest card."""
    if page.locator("#throw").count():
        return [f"#pick-{cards(page)[0]}", "#throw"]
    return underten_move(page)


@pytest.fixture
def page(browser):
    """A player's browser, at the page of the round that they have just lost."""
    page = browser()
    while not page.locator("#review .finding").count():  # a round can be too short for a mistake
        against_bots(page, seats=2, level="hard")
        button(page, "Hint").click()
        expect(page.locator("#hint")).to_be_visible()
        make_move(page)
        play_out(page, badly)
        page.get_by_role("link", name="Replay and review").click()
        page.wait_for_selector("#deal", state="attached")
        page.wait_for_load_state()
        page.wait_for_selector("#review-pending", state="detached")
    return page


def at_step(page, step):
    page.wait_for_selector(f"#replay[data-step='{step}']")


def test_replay_and_review(page, browser):
    assert_accessible(page)
    page.locator("#review .finding a").first.click()
    expect(page.locator("#finding")).to_contain_text("Better:")
    assert_accessible(page)
    page.get_by_role("link", name="Start").click()
    at_step(page, 0)
    page.get_by_role("link", name="All hands").click()
    expect(page.locator("#rivals [data-card]")).to_have_count(14)
    page.keyboard.press("ArrowRight")
    at_step(page, 1)
    expect(page.locator("#announcer")).to_have_text("Ann drew from the deck.")
    assert_accessible(page)
    page.locator("#play").click()
    at_step(page, 3)
    page.get_by_role("slider").fill("5")
    at_step(page, 5)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    plain = browser(java_script_enabled=False, viewport=DESKTOP)
    plain.goto(page.url)
    plain.get_by_role("link", name="Next").click()
    at_step(plain, 6)


@pytest.mark.drill
def test_the_deal_check_passes_an_honest_game_and_no_other(page):
    def failures():
        page.get_by_text("Check this deal").click()
        expect(page.locator("#findings li")).to_have_count(3)
        assert page.locator("#findings :is(.holds, .fails)").count() == 3
        return " ".join(page.locator("#findings .fails").all_inner_texts())

    def tamper(**changes):
        page.route("**/record.json", lambda route: route.fulfill(json=honest | changes))
        page.reload()

    assert failures() == ""
    assert_accessible(page)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the game’s record").click()
    assert saving.value.suggested_filename.startswith("tens-table-underten-")
    honest, other = page.request.get(page.url + "record.json").json(), "f" * 64
    tamper(seed=other)
    assert "The seed does not fit" in failures()
    tamper(seed=other, commitment=commitment(other))
    assert "shown a different commitment" in failures()
    tamper()
    page.evaluate("""() => {
        const script = document.getElementById("deals"), deals = JSON.parse(script.text);
        deals[0].rest = deals[0].rest.split(" ").reverse().join(" ");
        script.text = JSON.stringify(deals);
    }""")
    assert failures() == "The shuffle “round-1” does not give the cards that were dealt."


@pytest.mark.drill
def test_a_review_arrives_by_itself_through_a_failure_and_leaves_the_replay_alone(browser, tmp_path):
    with Site(tmp_path, HURRIED) as site:  # a new one, whose worker has yet to start
        page = browser(base_url=site.url)
        page.route("**/figures/", lambda route: route.fulfill(body=""))  # or the result would have it done
        against_bots(page, seats=2)
        play_out(page, badly)
        page.route("**/*?review*", lambda route: route.fulfill(status=503, body="Down"), times=1)
        page.get_by_role("link", name="Replay and review").click()
        expect(page.locator("#review-pending")).to_be_visible()
        page.get_by_role("link", name="Start").click()
        expect(page.locator("#review-pending")).to_have_count(0, timeout=60_000)
        expect(page.locator("#review :is(#summary, .finding)").first).to_be_visible()
        assert page.locator("#review-title").bounding_box()["width"] > 200
        at_step(page, 0)


@pytest.mark.drill
def test_a_reloaded_result_asks_again_for_figures_that_fail(browser, site):
    page = browser(base_url=site.url)
    against_bots(page, seats=2)
    play_out(page, badly)
    expect(page.locator("#figures")).to_contain_text("gave away", timeout=60_000)
    page.route("**/figures/", lambda route: route.fulfill(status=503, body="Down"), times=1)
    page.reload()
    expect(page.locator("#figures")).to_contain_text("gave away")
