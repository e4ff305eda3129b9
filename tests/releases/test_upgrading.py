"""Every release's stored site must open whole. Never store one again to make these pass."""

import json
import re
import signal
from urllib.error import HTTPError
from zipfile import ZipFile

import pytest
import time_machine

from benchmarks.servers import Site
from benchmarks.visitor import Visitor
from play.catalog import ENGINES
from play.engine import record
from rules.editing import files
from rules.models import Faq, Notice, Page, Picture, Product
from tests.editors import send_form, signed_in_editor
from tests.play.people import Shown
from tests.releases.store import HERE, open_moves, play, players
from tests.servers import HURRIED

OLDEST, *LATER = sorted(path.parent.name for path in HERE.glob("*/*.zip"))
each_release = pytest.mark.parametrize("version", [OLDEST, *LATER])


@pytest.mark.parametrize(
    "version", [OLDEST, *(pytest.param(each, marks=pytest.mark.drill) for each in LATER)]
)
def test_its_pages_and_records_are_kept_and_its_games_go_on(version, tmp_path):
    facts = json.loads((HERE / version / "facts.json").read_text())
    with ZipFile(HERE / version / "backup.zip") as data_dir:
        data_dir.extractall(tmp_path)
    then = facts["time"] + 3600
    with time_machine.travel(then), Site(tmp_path, HURRIED, NOW=str(then), TENS_RATE_LIMITS="off") as site:
        site.stop_signal = signal.SIGTERM  # My games starts a worker, and one that is killed leaves a warning
        north, _ = people = players(site)
        for place, person in enumerate(people):
            person.cookies.load(HERE / version / f"cookies-{place}.txt")

        page = north.fetch("/underten/scoring/")
        assert "Our club’s way, 十 included." in page
        assert north.browser.open(site.url + re.search(r"/uploads/[\w.-]+", page)[0]).read(4) == b"RIFF"
        with pytest.raises(HTTPError, match="404"):
            north.fetch("/tens/")
        editor = signed_in_editor(site)
        gone = Shown(editor.fetch("/admin/rules/page/deleted/")).attribute("[name=restore]", "value")
        send_form(editor, "/admin/rules/page/deleted/", restore=gone)
        assert "Which Tens is which?" in north.fetch("/tens/")

        for link, stored in facts["records"].items():
            assert json.loads(north.fetch(f"{link}record.json")).items() >= stored.items()
            assert "南" in north.fetch(link)

        for address, words in facts.get("pages", {}).items():
            assert [each for each in words if each not in north.fetch(address)] == []

        if "key" in facts:
            assert "North" in send_form(Visitor(site.url, ""), facts["key"])

        for code, offered in facts["rooms"].items():
            for person, moves in zip(people, offered, strict=True):
                assert open_moves(person.fetch(f"/room/{code}/")) == moves
            assert play(people, code, 1000)
            record.verify(record.read(north.fetch(f"{north.link_to_game()}record.json").encode()), ENGINES)
    assert site.log.read_text() == ""


@each_release
def test_its_backup_restores(version, tmp_path):
    games = {"1.0.0": 6, "1.1.0": 9, "1.2.0": 11}[version]
    assert f"with {games} games" in Site(tmp_path).manage("restore", HERE / version / "backup.zip").stdout


@each_release
def test_its_export_imports(version, db, tmp_path):
    with ZipFile(HERE / f"export-{version}.zip") as export:
        export.extractall(tmp_path)
    files.import_folder(tmp_path)
    page, product, notice = (
        Page.objects.get(old_addresses="underten/scoring"),
        Product.objects.get(),
        Notice.objects.get(),
    )
    assert (page.path, page.published, page.order) == ("underten/points", True, 20)
    assert page.body.startswith("Our club’s way, 十 included.")
    assert (product.name, product.pages.get().key, notice.name, notice.published) == (
        "010",
        "faq",
        "No",
        False,
    )
    pages = {"1.0.0": 19, "1.1.0": 23, "1.2.0": 24}[version]
    assert (Page.objects.count(), Faq.objects.count(), Picture.objects.get().alt) == (pages, 10, "Green felt")
