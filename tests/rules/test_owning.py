"""The site's name, its editors, and games that have no table."""

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.test import Client

from play.models import User
from rules.editing import editors
from rules.models import Page, RulesOnlyGame, SiteSettings
from tests.play.people import Shown
from tests.rules.conftest import Editor, change_url

EDITORS = "/admin/editors/"


@pytest.fixture
def owner(admin_user):
    client = Editor()
    client.force_login(admin_user)
    return client


def test_the_sites_name_words_and_address_are_the_editors(editor, reader, shipped, finished):
    urls = [
        "/",
        "/faq/",
        "/play/",
        "/search/",
        "/nowhere/",
        "/manifest.webmanifest",
        f"/room/{finished.code}/",
    ]
    assert all("Tens Table" in reader.get(url).text for url in urls)
    assert editor.get("/admin/rules/sitesettings/").url == change_url(SiteSettings.objects.get())
    typed = {
        "name": "Ann’s <Club>",
        "headline": "Sit down",
        "body": "Every **Friday**.",
        "contact": "a@example.org",
    }
    editor.save(SiteSettings.objects.get(), **typed)
    for text in (*(reader.get(url).text for url in urls), editor.get("/admin/").text):
        assert "Club" in text
        assert "Tens Table" not in text
    home = Shown(reader.get("/").text)
    assert [home.words(part) for part in (".brand", "h1", ".hero strong")] == [
        "Ann’s <Club>.",
        "Sit down",
        "Friday",
    ]
    assert home.select("footer [href='mailto:a@example.org']")


def invite(owner, name):
    return Shown(owner.post(EDITORS, {"name": name}, follow=True).text).attribute("#invitation", "value")


def test_the_owner_invites_removes_and_invites_again(owner):
    erin, lost_phone = Client(), Client()
    erin.post(invite(owner, " Erin  Editor "))
    lost_phone.post(invite(owner, "erin editor"))
    unused = invite(owner, "Erin Editor")
    assert erin.get("/admin/rules/page/").status_code == 200
    assert erin.get(EDITORS).status_code == erin.post(EDITORS, {"name": "Pal"}).status_code == 403
    owner.post(EDITORS, {"remove": editors.everyone().get().pk})
    assert (erin.get("/admin/").status_code, Client().post(unused).status_code) == (302, 403)
    erin.post(invite(owner, "Erin Editor"))
    assert (erin.get("/admin/").status_code, lost_phone.get("/admin/").status_code) == (200, 302)


@pytest.mark.parametrize("name", ["", "ADMIN", "x" * 200, "a\0"])
def test_a_name_that_cannot_be_an_editors_gets_a_message(owner, name):
    assert Shown(owner.post(EDITORS, {"name": name}).text).words(".errorlist")
    assert not editors.everyone()


def test_unticking_active_locks_out_an_editor_whose_name_has_a_space(owner):
    erin, user = Client(), editors.appoint("Erin Editor")
    erin.force_login(user)
    url = f"/admin/play/user/{user.pk}/change/"
    assert owner.post(url, owner.form(url) | {"is_active": ""}).status_code == 302
    assert (User.objects.get(pk=user.pk).is_active, erin.get("/admin/").status_code) == (False, 302)


def test_an_invitation_from_the_shell_works_or_says_why_it_may_not(db, capsys, settings):
    call_command("invite_editor", "Eve")
    assert "SITE_URL" in capsys.readouterr().err
    settings.SITE_URL = "http://127.0.0.1:9000"
    call_command("invite_editor", "Eve")
    printed = capsys.readouterr()
    assert (printed.out.partition("?")[0], printed.err) == ("http://127.0.0.1:9000/invitation/", "")


def test_editors_from_before_a_kind_of_content_may_edit_it(editor):
    Permission.objects.get(codename="view_synonyms").group_set.clear()
    Permission.objects.get(codename="change_synonyms").group_set.clear()
    assert editor.get("/admin/rules/synonyms/").status_code == 403
    call_command("load_content")
    assert editor.get("/admin/rules/synonyms/").status_code == 200


def add_game(editor, title):
    editor.add("rulesonlygame", title=title, body="Meld your hand.", players="2–5", duration="20 min")
    return RulesOnlyGame.objects.get(title=title)


def test_a_game_without_a_table_is_everywhere_but_has_no_play_button(editor, reader, shipped):
    game = add_game(editor, "Gin Rummy")
    assert "Gin Rummy" not in reader.get("/").text  # until there is something to read
    editor.add(
        "page", title="Knocking", description="Knock early.", path="gin", game=game.key, layout="rules"
    )
    home, page = Shown(reader.get("/").text), Shown(reader.get("/gin/").text)
    assert all(home.select(f"{menu} [href='/gin/']") for menu in ("header", "footer", ".shelf"))
    assert "2–5" in page.words(".facts")
    assert not page.select("main .button, main form, main h3")
    assert "/gin/" in reader.get("/sitemap.xml").text
    assert "Gin Rummy" in Shown(reader.get("/search/?q=knock").text).words("#results li")
    assert editor.get("/play/gin-rummy/").status_code == 404
    refused = editor.post(change_url(game).replace("change", "delete"), {"post": "yes"})
    assert Shown(refused.text).words("#deleted-objects a") == str(Page.objects.get(path="gin"))


def test_a_new_game_never_takes_anothers_place(editor):
    keys = {add_game(editor, title).key for title in ("Underten!", "大老二", "拱豬")}
    assert (len(keys), "underten" in keys) == (3, False)
    url = "/admin/rules/rulesonlygame/add/"
    assert "already has a game" in editor.post(url, editor.form(url) | {"title": "chinese ten"}).text
