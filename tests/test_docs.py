"""The reference lists all that the site offers, and the docs point only at what is there."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.urls import URLResolver, get_resolver
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from benchmarks.addresses.journey import PARTS
from play.rooms import consumer
from play.rooms.actions import ACTIONS
from play.rooms.views import ASYNC_ACTIONS

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
MARKDOWN = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
SOURCE_PATH = re.compile(r"(\.ci|benchmarks|docs|play|rules|site_config|static|templates|tests)/[\w./<>-]*")

# Only our own pages, or the links that they make, use these.
PRIVATE_ADDRESSES = {
    "/admin/editors/",
    "/admin/links/",
    "/admin/readers/",
    "/challenge/*/report/",
    "/club/*/manage/",
    "/club/*/report/",
    "/favicon.ico",
    "/game/*/comparison/",
    "/game/*/figures/",
    "/game/*/standings/",
    "/invitation/",
    "/manifest.webmanifest",
    "/me/key/app.webmanifest",
    "/me/key/open/",
    "/me/next/",
    "/me/notifications/",
    "/offer.html",
    "/offline.js",
    "/offline/",
    "/play/*/*/name/",
    "/play/*/days/",
    "/play/continue/",
    "/play/elsewhere/",
    "/room/*/club/",
    "/room/*/frame/",
    "/room/*/look/",
    "/room/*/poll/",
    "/room/*/qr.svg",
    "/sponsor/",
    "/sponsor/*/click.html",
    "/sponsor/*/view.svg",
    "/yours.html",
}
PRIVATE_COMMANDS = {"collect_puzzles", "extract_messages", "runserver"}
PRIVATE_SETTINGS = {"DJANGO_SETTINGS_MODULE"}
# The addresses that are regular expressions, by their names.
WRITTEN_AS = {"page": "<page>/", "upload": "uploads/<name>"}


def tokens(doc):
    for block in MARKDOWN.parse(doc.read_text()):
        yield block
        yield from block.children or ()


def code_in(doc):
    return {token.content for token in tokens(doc) if token.type == "code_inline"}


PROMISED = code_in(ROOT / "docs/reference.md")


def with_stars(address):
    return re.sub("<.*?>", "*", address)


def addresses(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver) and each.app_name != "admin":
            yield from addresses(each.url_patterns, prefix + str(each.pattern))
        elif (name := getattr(each, "name", "")) == "room-action":
            yield from (f"/room/*/{action}/" for action in (*ACTIONS, *ASYNC_ACTIONS))
        else:
            yield with_stars(prefix + WRITTEN_AS.get(name, str(each.pattern)))


def promised_addresses():
    listed = {with_stars(code) for code in PROMISED if code.startswith("/")}
    return listed | {f"/room/*/{code}" for code in PROMISED if re.fullmatch("[a-z-]+/", code)}


def test_the_reference_has_each_address_and_room_action_that_is_not_private():
    served = set(addresses([*get_resolver().url_patterns, *consumer.urlpatterns]))
    listed = promised_addresses() - {"/zh-hant/", "/zh-hans/"}

    assert served - PRIVATE_ADDRESSES == listed - {"/underten/scoring/"}  # an example of a page
    assert served >= PRIVATE_ADDRESSES


def test_the_benchmark_times_each_address_and_form_of_the_reference():
    timed = {(step.method, with_stars(step.address)) for part in PARTS for step in part if step.timed}
    reference, forms = (ROOT / "docs/reference.md").read_text(), set()
    for addresses, gives in re.findall(r"^\| (.*?`/.*?) \| (.*) \|$", reference, re.MULTILINE):
        posted = addresses if "POST" in gives else addresses.partition("POST")[2]
        forms |= set(re.findall("`(/.*?)`", with_stars(posted)))

    assert promised_addresses() - {address for _method, address in timed} == set()
    assert {"/play/*/bots/", "/clubs/"} <= forms
    assert forms - {address for method, address in timed if method == "POST"} == set()


def test_the_reference_has_each_command_with_its_flags():
    def flags(command):
        return set(re.findall(r"--[a-z-]+", command.create_parser("", "").format_help()))

    ours = {name: app for name, app in get_commands().items() if (ROOT / app.partition(".")[0]).is_dir()}
    assert ours.keys() > PRIVATE_COMMANDS
    for name in ours.keys() - PRIVATE_COMMANDS:
        usage = [word.strip("[]") for code in PROMISED if code.split()[0] == name for word in code.split()]
        assert usage, name
        for flag in flags(load_command_class(ours[name], name)) - flags(BaseCommand()):
            assert flag in usage or flag.removeprefix("--") in PROMISED, (name, flag)  # or a game's option


def test_the_reference_has_each_setting():
    source = "".join(
        path.read_text() for app in ("play", "rules", "site_config") for path in (ROOT / app).rglob("*.py")
    )
    read = set(re.findall(r'(?:environ(?:ment)?(?:\.\w+\(|\[)|getenv\()"([A-Z_]+)"', source))
    assert read - PRIVATE_SETTINGS == {code for code in PROMISED if re.fullmatch("[A-Z]+(_[A-Z]+)+", code)}


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_each_link_and_anchor_leads_somewhere(doc):
    for token in tokens(doc):
        link = token.attrGet("href") or token.attrGet("src")
        if link and not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            target = doc.parent / path if path else doc
            assert target.exists(), link
            assert not anchor or anchor in {each.attrGet("id") for each in tokens(target)}, link


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_each_source_path_exists(doc):
    paths = {word for code in code_in(doc) for word in code.split() if SOURCE_PATH.fullmatch(word)}
    patterns = {with_stars(path).replace("/fr/", "/*/") for path in paths}  # French is only an example
    assert [pattern for pattern in patterns if not any(ROOT.glob(pattern))] == []


def test_each_module_that_is_named_without_its_whole_path_exists():
    modules = [
        path for app in ("play", "rules", "site_config", "tests") for path in (ROOT / app).rglob("*.py")
    ]
    named = {code for doc in DOCS for code in code_in(doc) if re.fullmatch(r"[\w/]+\.py", code)}
    assert {name for name in named if not any(path.match(name) for path in modules)} == {"manage.py"}
