import pytest
from django.core.management import call_command

from rules.models import Page


@pytest.fixture(autouse=True)
def shipped(db):
    call_command("load_content")


@pytest.mark.parametrize("url", ["/", "/underten/how-to-play/"])
def test_reading_sets_no_cookie_and_has_a_strict_policy(client, url):
    response = client.get(url)
    assert "Play free now" in response.text
    assert not response.cookies
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_an_edit_in_the_admin_shows_and_survives_loading_again(admin_client):
    page = Page.objects.get(path="underten/how-to-play")
    fields = {"path": page.path, "title": "Rules", "description": "Short.", "body": "**New** <script>"}
    admin_client.post(f"/admin/rules/page/{page.pk}/change/", fields)
    call_command("load_content")
    assert "<strong>New</strong> &lt;script&gt;" in admin_client.get(page.get_absolute_url()).text
