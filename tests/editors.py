"""An editor at a real server."""

from urllib.parse import urlsplit

from benchmarks.visitor import Visitor
from tests.play.people import Shown


def fields_of(html):
    """Of an admin form, as a browser would send them."""
    form = Shown(html).select_one("#content-main form, main form")
    fields = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea[name]")}
    fields |= {box["name"]: box.get("value", "on") for box in form.select("input[checked]")}
    for each in form.select("input[name]:not([type=checkbox], [type=submit])"):
        fields[each["name"]] = each.get("value", "")
    return fields | {each.parent["name"]: each["value"] for each in form.select("option[selected]")}


def send_form(visitor, path, **changes):
    return visitor.fetch(path, fields_of(visitor.fetch(path)) | changes)


def signed_in_editor(site):
    link, editor = urlsplit(site.manage("invite_editor", "Eve").stdout.strip()), Visitor(site.url, "Eve")
    send_form(editor, f"{link.path}?{link.query}")
    return editor
