from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from rules import editors
from rules.models import Page
from tests.play.people import Shown


class Editor(Client):
    def form(self, url):
        """The fields of an admin form, as a browser would send them."""
        form = Shown(self.get(url).text).select_one("#content-main form")
        fields = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea[name]")}
        fields |= {box["name"]: box.get("value", "on") for box in form.select("input[checked]")}
        for each in form.select("input[name]:not([type=checkbox], [type=submit])"):
            fields[each["name"]] = each.get("value", "")
        return fields | {each.parent["name"]: each["value"] for each in form.select("option[selected]")}

    def save(self, record, **changes):
        url = change_url(record)
        return self.post(url, self.form(url) | changes)

    def add(self, kind, **fields):
        url = f"/admin/rules/{kind}/add/"
        response = self.post(url, self.form(url) | {"published": "on"} | fields)
        assert response.status_code == 302, Shown(response.text).words(".errorlist")


def change_url(record):
    return f"/admin/rules/{record._meta.model_name}/{record.pk}/change/"


def picture(size=(40, 30), **options):
    Image.new("RGB", size, "green").save(content := BytesIO(), "JPEG", **options)
    return SimpleUploadedFile("felt.jpg", content.getvalue())


@pytest.fixture
def editor(db):
    client = Editor()
    client.force_login(editors.appoint("Eve"))
    return client


@pytest.fixture
def page(shipped):
    return Page.objects.get(path="underten/scoring")
