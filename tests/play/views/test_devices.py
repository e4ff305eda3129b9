"""Continuing on another device."""

import pytest

from play.models import User
from play.views import devices
from rules.editing import editors
from tests.play.people import Person, Shown


@pytest.fixture
def link(match, ann):
    offer = ann.look().attribute("#menu a[href*=elsewhere]", "href")
    shown = Shown(ann.client.get(offer).text)
    assert shown.select_one(".qr svg path")
    return shown.words("#device-link")


def test_the_link_survives_a_preview_carries_the_seat_across_and_works_once(link, ann, client, time):
    time.passes(1)
    assert client.get(link).status_code == client.head(link).status_code == 200
    assert Shown(client.post(link, follow=True).text).hand == ann.look().hand != []
    assert Person("Eve").client.post(link).status_code == 403


def test_it_lasts_five_minutes(link, client, time):
    time.passes(301)
    assert client.post(link).status_code == 403


def test_it_never_signs_in_an_editor(client, db):
    editor = editors.appoint("Eve")
    assert client.post(devices.LINK.address(editor)).status_code == 403
    client.force_login(editor)
    assert client.get("/play/elsewhere/").status_code == 403


def test_nor_does_it_pass_for_an_editors_link_if_its_guest_is_made_staff(link, client):
    User.objects.update(is_staff=True)
    assert client.post(link).status_code == 403
    assert client.post("/invitation/?" + link.partition("?")[2]).status_code == 403
