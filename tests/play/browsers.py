"""A browser that checks CSRF as a real one must, and whose answers can be lost on the way."""

from copy import deepcopy

from django.test import Client

from tests.play.people import Shown


def strict(person):
    person.client.handler.enforce_csrf_checks = True
    return person.client


def new_browser():
    return Client(enforce_csrf_checks=True)


def form_on(client, url):
    """The hidden fields of a page, as it is drawn now."""
    fields = Shown(client.get(url).text).select("input[type=hidden][name]")
    return {field["name"]: field.get("value", "") for field in fields}


def tap_twice(client, url, fields, first_arrives):
    """Both answers. A browser drops the first, cookies and all, if the second tap comes before it."""
    cookies = deepcopy(client.cookies)
    first = client.post(url, fields)
    if not first_arrives:
        client.cookies = cookies
    for file in fields.values():
        if hasattr(file, "seek"):
            file.seek(0)
    return first, client.post(url, fields)
