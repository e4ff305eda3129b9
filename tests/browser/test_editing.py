import pytest
from playwright.sync_api import expect

from tests.browser.playing import DESKTOP, button, sign_in
from tests.rules.conftest import picture


@pytest.mark.drill
def test_from_invitation_to_restoring_with_a_sign_in_that_expires_on_the_way(browser, site):
    page, reader = browser(viewport=DESKTOP), browser()
    text, preview = page.locator("#id_body"), page.frame_locator(".editor iframe")
    sign_in(page, site)
    page.goto("/admin/rules/page/add/")
    for name, typed in {"title": "Club night", "description": "How we play.", "path": "club"}.items():
        page.fill(f"#id_{name}", typed)
    text.fill("Tuesdays")
    text.select_text()
    page.click("md-bold")
    expect(preview.locator(".prose strong")).to_have_text("Tuesdays")
    text.press("End")
    page.select_option("#insert", label="underten-hand")
    expect(preview.locator(".sum b")).to_have_text("22")
    button(page, "Picture").click()
    page.set_input_files(
        "#picture-file", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture().read()}
    )
    page.fill("#picture-alt", "Green felt")
    button(page, "Upload and insert").click()
    expect(preview.get_by_alt_text("Green felt")).to_be_visible()

    written = text.input_value()
    page.context.clear_cookies(name="sessionid")
    page.click("[name=_save]")
    expect(page.locator("#content")).to_contain_text("Editors sign in by link")
    sign_in(page, site)
    page.goto("/admin/rules/page/add/")
    expect(text).to_have_value(written)

    page.click("[name=_continue]")
    expect(page.locator(".success")).to_be_visible()
    assert reader.goto("/club/").status == 404
    page.check("#id_published")
    page.click("[name=_save]")
    page.wait_for_load_state()
    page.goto("/club/")
    page.get_by_text("Edit this page").click()
    text.fill("Cancelled")
    page.click("[name=_continue]")
    expect(page.locator(".restored")).to_have_count(0)
    reader.reload()
    expect(reader.locator(".prose")).to_have_text("Cancelled")

    page.get_by_role("link", name="History").click()
    expect(page.locator("ins").first).to_have_text("Cancelled")
    page.get_by_text("Restore…").nth(1).click()
    button(page, "Revert").click()
    expect(page.locator(".success")).to_be_visible()
    reader.reload()
    expect(reader.locator(".prose strong")).to_have_text("Tuesdays")
