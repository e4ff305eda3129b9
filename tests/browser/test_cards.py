"""How cards look, move and sound."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

from play.common.templates import part
from play.engine.cards import read_cards
from tests.browser import stages
from tests.browser.playing import against_bots, button, chinese_ten_move, make_move, make_room
from tests.browser.test_app import change_settings

MOVING = {"reduced_motion": "no-preference"}
WATCH = """window.flown = []; window.heard = 0; window.buzzed = 0;
new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    flown.push(...added.filter((node) => node.matches?.(".flying")).map((card) => card.className));
}).observe(document, { childList: true, subtree: true });
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...given) { heard++; start.apply(this, given); };
navigator.vibrate = () => buzzed++;"""


def watched(page):
    page.add_init_script(WATCH)
    return page


def lay_out(page, cards, width):
    stages.show(page, f'<div id="table">{part(read_cards(cards), "fan")}</div>')
    page.locator("#table").evaluate("(table, width) => table.style.setProperty('--w', `${width}px`)", width)
    return page.locator("#table .card").all()


def count_pips(card):
    """The patches of red beside the corner."""
    card.locator("b").evaluate("corner => corner.hidden = true")
    green = Image.open(BytesIO(card.screenshot())).getchannel("G")
    ink = ImageOps.crop(green, green.width // 18).point(lambda shade: 255 * (shade < 90))
    patches = 0
    while (spot := ink.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(ink, (spot % ink.width, spot // ink.width), 0)
        patches += 1
    return patches


@pytest.mark.drill
def test_a_card_has_its_number_of_pips_or_one_if_it_is_small(browser):
    stages.still_room(page := browser(viewport={"width": 1400, "height": 300}, device_scale_factor=4))
    page.wait_for_load_state("networkidle")
    diamonds = "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D"
    for width in (48, 110):
        assert [count_pips(card) for card in lay_out(page, diamonds, width)] == list(range(1, 11))
    assert [count_pips(card) for card in lay_out(page, "2D 10D", 36)] == [1, 1]


def test_a_room_fetches_every_picture_before_any_card_is_dealt(browser):
    page, fetched = browser(), set()
    make_room(page)
    page.wait_for_load_state("networkidle")
    for url in page.evaluate("performance.getEntriesByType('resource').map(file => file.name)"):
        fetched.update(re.findall(r"([\w-]+)[.\w]*\.svg$", url))
    assert fetched >= {"courts", "back", "clubs", "diamonds", "hearts", "spades", "star", "star-hollow"}


@pytest.mark.drill
def test_a_game_is_dealt_and_the_flip_is_turned_over(browser):
    page = watched(browser(**MOVING))
    make_room(page, "chinese-ten")
    button(page, "Add a bot: easy").click()
    button(page, "Start").click()
    page.wait_for_function("() => flown.filter(card => card.includes('rank-')).length >= 16")
    expect(page.locator(".flying")).to_have_count(0)
    page.wait_for_selector("#move")
    page.evaluate("flown.length = 0")
    while not page.evaluate("flown.some(card => card.includes('back'))"):
        make_move(page, chinese_ten_move)
    expect(page.locator(".flying")).to_have_count(0)
    expect(page.locator("#hand .card").first).to_have_css("opacity", "1")


def test_one_tap_turns_sound_on_and_cards_are_heard_without_motion(browser):
    page = watched(browser())
    page.goto("/")
    change_settings(page, pack="four")
    against_bots(page)
    sounds = button(page, "Sounds")
    expect(sounds).to_have_attribute("aria-pressed", "false")
    sounds.click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-pack", "four")
    make_move(page)
    page.wait_for_function("() => heard > 0")
    expect(sounds).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("flown") == []
    sounds.click()
    expect(page.locator("html")).to_have_attribute("data-sounds", "off")


@pytest.mark.drill
def test_only_a_phone_offers_to_buzz_and_then_does_so_for_a_turn(browser):
    computer, phone = browser(), watched(browser(is_mobile=True, has_touch=True))
    computer.goto("/")
    button(computer, "Sound and display").click()
    expect(computer.get_by_label("Large cards")).to_be_visible()
    expect(computer.get_by_label("Buzz on your turn")).to_be_hidden()
    phone.goto("/")
    change_settings(phone, buzz="on")
    against_bots(phone)
    make_move(phone)
    assert phone.evaluate("buzzed") == 0  # it is still the same turn
    make_move(phone)
    phone.wait_for_function("() => buzzed === 1")


@pytest.mark.drill
def test_the_cards_pictures_are_saved_with_the_rules(browser):
    page = browser(service_workers="allow")
    page.goto("/")
    saved = page.evaluate("""async () => {
        await navigator.serviceWorker.ready;
        const cache = await caches.open((await caches.keys())[0]);
        return (await cache.keys()).map((request) => request.url).join(" ");
    }""")
    assert set(re.findall(r"([\w-]+)[.\w]*\.svg", saved)) >= {"courts", "back", "hearts", "chinese-ten"}
