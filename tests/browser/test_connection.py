"""Phones that lock, tunnels, and lost pushes. The page's clock is moved, so that nothing waits."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import against_bots, cards, make_move, settle, time_runs_out, together


@pytest.fixture
def phone(browser, line):
    page = browser(base_url=line.url)
    page.clock.install()
    return page


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


@pytest.mark.drill
def test_a_dead_line_is_noticed_within_fifteen_seconds_and_the_move_made_on_it_counts_once(phone, line):
    against_bots(phone, timer="off")
    make_move(phone)
    before = cards(phone)
    stop_clock(phone)
    line.cut()
    phone.clock.run_for(4000)
    phone.locator("[name=card]").last.check()
    phone.locator("#throw").click()
    phone.clock.run_for(11_000)
    assert phone.locator("#connection").inner_text() == "Connection lost. Reconnecting…"
    line.mend()
    phone.clock.resume()
    phone.wait_for_selector("#move #deck:enabled, #outcome")
    expect(phone.locator("#connection")).to_be_empty()
    assert set(cards(phone)) < set(before)
    assert not phone.locator("#notice").count()


@pytest.mark.parametrize(
    "wake", ["document.dispatchEvent(new Event('visibilitychange'))", "dispatchEvent(new Event('online'))"]
)
@pytest.mark.drill
def test_after_a_minute_locked_or_a_change_of_network_the_table_is_current_at_once(
    phone, line, browser, site, wake
):
    bob = browser()
    together(bob, phone, link=lambda link: link.replace(site.url, line.url), timer="off")
    stop_clock(phone)
    line.cut()
    line.mend()
    make_move(bob)
    make_move(bob)
    phone.clock.set_system_time(phone.evaluate("Date.now()") / 1000 + 60)
    phone.evaluate(wake)
    phone.clock.run_for(300)  # of the two seconds that it may take
    expect(phone.locator("#move")).to_be_visible()


@pytest.mark.drill
def test_a_lost_push_is_asked_for_again(browser):
    ann, bob = browser(), browser()
    bob.clock.install()
    together(ann, bob, timer="off")
    make_move(ann)
    expect(bob.locator("#prompt")).to_contain_text("throwing")
    stop_clock(bob)
    bob.evaluate("""document.addEventListener("htmx:ws:before:message:incoming", (event) => {
        if (event.detail.message.data === "{}" || document.body.dataset.lost) return;
        event.preventDefault();
        document.body.dataset.lost = "yes";
    })""")
    make_move(ann)
    bob.wait_for_selector("[data-lost]")
    assert not bob.locator("#move").count()
    bob.clock.run_for(6000)
    expect(bob.locator("#move")).to_be_visible()


def test_the_table_connects_even_if_its_scripts_arrive_late(browser):
    page, held = browser(), []
    page.goto("/play/tens-solitaire/", wait_until="networkidle")
    page.route("**/bundles/room.*", lambda route: held.append(route))
    page.get_by_role("button", name="Play a winnable deal").click(no_wait_after=True)
    page.wait_for_selector("#hand")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    with page.expect_websocket() as socket:
        held[0].continue_()
    assert "/ws/room/" in socket.value.url


def test_the_menu_opens_before_the_tables_scripts_arrive(browser):
    page, held = browser(), []
    page.goto("/play/tens-solitaire/", wait_until="networkidle")
    page.route("**/bundles/room.*", lambda route: held.append(route))
    page.get_by_role("button", name="Play a winnable deal").click(no_wait_after=True)
    page.locator("#open-menu").click()
    expect(page.locator("#menu")).to_be_visible()
    with page.expect_websocket():
        held[0].continue_()
    expect(page.locator("#menu")).to_be_visible()


def test_a_move_outlasts_a_line_that_drops_twice(phone, line):
    against_bots(phone, timer="off")
    settle(phone)
    stop_clock(phone)
    line.cut()
    phone.locator("#deck").click()
    # The line comes back for one push, and the move that is sent again is lost too.
    phone.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = () => {
            WebSocket.prototype.send = send;
            document.body.dataset.lost = "yes";
        };
    }""")
    line.mend()
    phone.evaluate("dispatchEvent(new Event('online'))")
    phone.clock.run_for(300)
    phone.wait_for_selector("[data-lost]")
    line.cut()
    line.mend()
    phone.evaluate("dispatchEvent(new Event('online'))")
    phone.clock.resume()
    expect(phone.locator("#hand [data-card]")).to_have_count(8)
    make_move(phone)
    assert not phone.locator("#notice").count()


def test_a_move_outlasts_a_reload(phone, line):
    against_bots(phone, timer="off")
    stop_clock(phone)
    line.cut()
    phone.locator("#deck").click()
    line.drop()
    phone.reload()
    phone.clock.resume()
    expect(phone.locator("#hand [data-card]")).to_have_count(8)


@pytest.mark.drill
def test_a_round_trip_of_nearly_six_seconds_connects(browser):
    page, sockets = browser(), []
    page.clock.install()
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    page.route(
        "**/poll/*", lambda route: None
    )  # polls are no quicker; one that was answered would put sockets off
    against_bots(page, timer="off")
    stop_clock(page)
    page.locator("#deck").click()
    page.clock.run_for(6000)  # the first try is given up
    page.evaluate("0")
    tries = len(sockets)
    page.clock.run_for(5600)
    page.evaluate("0")
    assert len(sockets) == tries
    sockets[-1].connect_to_server()
    expect(page.locator("#hand [data-card]")).to_have_count(8)


@pytest.mark.drill
def test_a_move_made_offline_that_the_timer_overtook_is_owned_up_to(phone, line, site):
    against_bots(phone, timer="off")
    line.cut()
    phone.locator("#pile").click()
    time_runs_out(site, phone, "moves.move_by_table(table, 0)")
    line.drop()
    expect(phone.locator("#notice")).to_contain_text("time ran out before that move arrived")
    make_move(phone)


def test_a_move_that_is_waiting_stays_on_show_and_no_other_is_offered(phone, line):
    against_bots(phone, timer="off")
    make_move(phone)
    line.cut()
    phone.locator("[name=card]").first.check()
    chosen, offer = cards(phone, "#hand .slot:has(:checked)"), phone.locator("#throw").inner_text()
    before = cards(phone)
    phone.locator("#throw").click()
    phone.locator("[name=card]").last.click()
    phone.keyboard.press(phone.locator("#hand .card b").last.inner_text()[-1])
    phone.locator("#throw").click()
    assert (cards(phone, "#hand .slot:has(:checked)"), phone.locator("#throw").inner_text()) == (
        chosen,
        offer,
    )
    line.drop()
    settle(phone)
    assert set(before) - set(cards(phone)) == set(chosen)
