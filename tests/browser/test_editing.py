import re

import pytest
from django.utils.timezone import localdate
from playwright.sync_api import expect

from benchmarks.servers import Site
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

    button(page, "Save draft").click()
    expect(page.locator(".success")).to_be_visible()
    assert reader.goto("/club/").status == 404
    button(page, "Publish now").click()
    expect(page.locator(".success")).to_have_text("The page is published.")
    page.goto("/club/")
    page.get_by_text("Edit this page").click()
    text.fill("Cancelled")
    page.press("#id_title", "Enter")
    reader.goto(page.locator("#preview-link").text_content())
    expect(reader.locator(".prose")).to_have_text("Cancelled")
    reader.goto("/club/")
    expect(reader.locator(".prose strong")).to_have_text("Tuesdays")
    button(page, "Publish now").click()
    expect(page.locator(".success")).to_have_text("The page is published.")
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


@pytest.mark.drill
def test_an_owner_hands_the_site_to_an_editor_on_a_phone(browser, tmp_path):
    with Site(tmp_path, DJANGO_SUPERUSER_PASSWORD="a long secret") as site:
        site.manage("createsuperuser", "--no-input", "--username=owner", "--email=owner@example.org")
        owner, page, reader = (browser(base_url=site.url) for _ in range(3))
        owner.goto("/admin/")
        submit(owner, "Log in", username="owner", password="a long secret")
        follow(owner, "Invite or remove editors")
        submit(owner, "Invite", name="Erin Editor")
        page.goto(owner.input_value("#invitation"))
        submit(page, "Continue")

        follow(page, "Site settings")
        submit(page, "Save", name="Friday Club", headline="Sit down.", contact="club@example.org")
        page.goto("/admin/rules/rulesonlygame/add/")
        submit(page, "Save", title="Snap", body="Shout first.", players="2–8", duration="5 min")
        page.goto("/admin/rules/page/add/")
        page.select_option("#id_game", label="Snap")
        page.select_option("#id_layout", "rules")
        words = {
            "description": "Match and shout.",
            "body": "[Tips](/snap/tips/)",
            "sources": "Gran’s notebook",
        }
        submit(page, "Publish now", title="How to play Snap", path="snap", **words)
        submit(page, "Set this time", body="Later.", publish_at=f"{localdate().year + 2}-01-01T09:00")
        expect(page.locator("#draft-state")).to_contain_text("To be published on 1 Jan")
        follow(page, "Discard the draft…")
        submit(page, "Discard the draft")
        follow(page, "Delete the page…")
        submit(page, "Yes, I’m sure")
        follow(page, "Deleted")
        submit(page, "Restore")

        reader.goto("/")
        expect(reader.locator("h1")).to_have_text("Sit down.")
        follow(reader, "How to play Snap")
        expect(reader.locator(".citing")).to_contain_text("Gran’s notebook")
        for game in ("underten", "tens-solitaire"):
            reader.goto(f"/{game}/how-to-play/")
            reader.locator(".facts .button").click()
            reader.wait_for_url(re.compile("/play/|/room/"))
        page.goto("/admin/")
        follow(page, "What readers did")
        expect(page.locator("#days tbody tr").first.locator("td")).to_have_text(["4", "2", "0"])
        page.go_back()
        follow(page, "Broken links")
        expect(page.locator("#broken code")).to_have_text("/snap/tips/")

        submit(owner, "Remove")
        page.reload()
        expect(page.locator("#content")).to_contain_text("Editors sign in by link")


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()


def submit(page, label, **fields):
    for name, typed in fields.items():
        page.fill(f"#id_{name}", typed)
    with page.expect_navigation():
        button(page, label).first.click()
