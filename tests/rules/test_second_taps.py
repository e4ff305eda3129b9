"""Each of the admin's forms acts once, and a repeat gets the same answer."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from play.models import User
from rules.editing import editors
from rules.models import Faq, Picture
from tests.play.browsers import form_on, tap_twice
from tests.play.people import Shown
from tests.rules.conftest import change_url, picture

FAQS, ADD = "/admin/rules/faq/", "/admin/rules/faq/add/"
NEW = {"question": "Why <b>?", "body": "Because.", "published": "on"}
TICKED = {"action": "delete_selected", "post": "yes"}


@pytest.fixture
def faq(editor):
    made = Faq.objects.create(question="How?", body="So.")
    editor.save(made, body="Like so.")
    editor.get(FAQS)  # which shows the message of that save
    User.objects.update(is_superuser=True)
    LogEntry.objects.all().delete()
    return made


FORMS = {
    "add": lambda faq: (ADD, NEW),
    "add and go on": lambda faq: (ADD, NEW | {"_continue": "1"}),
    "change": lambda faq: (change_url(faq), {"body": "Thus."}),
    "list edit": lambda faq: (FAQS, {"form-0-order": "7", "_save": "1"}),
    "action": lambda faq: (FAQS, TICKED | {"_selected_action": faq.pk}),
    "delete": lambda faq: (f"{FAQS}{faq.pk}/delete/", {"post": "yes"}),
    "revert": lambda faq: (f"{FAQS}{faq.pk}/history/{faq.history.last().pk}/", {}),
    "picture": lambda faq: ("/admin/rules/picture/add/", {"upload": picture(), "alt": "Felt"}),
    "user": lambda faq: (f"/admin/play/user/{editors.appoint('Ida').pk}/change/", {"first_name": "Ida"}),
    "group": lambda faq: ("/admin/auth/group/add/", {"name": "Readers"}),
}


@pytest.mark.parametrize("first_arrives", [True, False])
@pytest.mark.parametrize("name", FORMS)
def test_a_form_acts_once_and_says_so_once(editor, faq, name, first_arrives):
    url, typed = FORMS[name](faq)
    fields = form_on(editor, url) if url.endswith("/delete/") or url == FAQS else editor.form(url)
    first, second = tap_twice(editor, url, fields | typed, first_arrives)
    assert (first.status_code, second.status_code, LogEntry.objects.count()) == (302, 302, 1)
    assert first.url == second.url
    said = Shown(editor.get(second.url).text).select(".messagelist li")
    assert [each["class"] for each in said] == [["success"]]
    assert not said[0].select("b")
    assert "&lt;" not in said[0].text


def test_a_pop_up_closes_both_times(editor, faq):
    url = "/admin/auth/group/add/?_popup=1"
    first, second = tap_twice(editor, url, editor.form(url) | {"name": "Readers"}, first_arrives=False)
    assert (second.text, second["Content-Type"]) == (first.text, first["Content-Type"])
    assert str(Group.objects.get(name="Readers").pk) in second.text


def test_neither_a_preview_between_the_taps_nor_another_save_button_makes_it_twice(editor):
    fields = editor.form(ADD) | NEW
    editor.post(ADD, fields | {"_save": "1"})
    editor.post("/admin/rules/page/preview/", fields)
    assert editor.post(ADD, fields | {"_continue": "1"}).url == FAQS
    assert Faq.objects.count() == 1


def test_other_text_or_a_new_drawing_of_the_form_is_no_repeat(editor):
    fields = editor.form(ADD) | NEW
    for each in (fields, fields | {"body": "Why not?"}, editor.form(ADD) | NEW):
        editor.post(ADD, each)
    assert Faq.objects.count() == 3


def test_a_script_that_sends_its_bare_secret_is_obeyed_each_time(editor):
    fields = editor.form(ADD) | NEW | {"csrfmiddlewaretoken": editor.cookies["csrftoken"].value}
    tap_twice(editor, ADD, fields, first_arrives=True)
    assert Faq.objects.count() == 2


def test_a_real_conflict_is_reported_to_both_taps(editor, faq):
    old_tab = editor.form(change_url(faq)) | {"body": "Mine"}
    editor.save(faq, body="Theirs")
    for answer in tap_twice(editor, change_url(faq), old_tab, first_arrives=False):
        assert Shown(answer.text).words("#theirs") == "Theirs"


def test_a_repeat_is_not_answered_once_its_editor_is_locked_out(editor):
    fields = editor.form(ADD) | NEW
    editor.post(ADD, fields)
    User.objects.update(is_active=False)
    assert editor.post(ADD, fields).url.startswith("/admin/login/")


def test_two_files_of_one_name_are_two_uploads(editor):
    fields = form_on(editor, ADD) | {"alt": "Felt"}
    first, again, other = (
        editor.post("/admin/rules/picture/upload/", fields | {"upload": picture(size)}).json()
        for size in [(4, 3), (4, 3), (3, 4)]
    )
    assert first == again != other
    assert Picture.objects.count() == 2
