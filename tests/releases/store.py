"""`python -m tests.releases.store`: keeps a small site of this version, for every later one to open."""

import json
import re
import shutil
from contextlib import suppress
from http.cookiejar import LWPCookieJar
from importlib.metadata import version
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import time
from urllib.error import HTTPError

from benchmarks.party import Push
from benchmarks.servers import Site
from benchmarks.visitor import Visitor
from play.catalog import CATALOG
from play.engine.cards import read_cards
from tests.servers import HURRIED
from tests.shown import Shown

HERE = Path(__file__).parent
EDITS = """
from rules.editing import editors, pictures
from play.moderation.models import WordList
from rules.models import Notice, Page, Picture, Product, Translation
from tests.rules.conftest import picture
name, content = pictures.redraw(picture())
pictures.keep(name, content)
Picture.objects.create(file=name, alt="Green felt")
page = Page.objects.get(path="underten/scoring")
page.path, page.body = "underten/points", f"Our club’s way, 十 included.\\n\\n![Green felt](/uploads/{name})"
page._history_user = editors.appoint("Editor")
page.save()
Page.objects.get(path="tens").delete()
Product.objects.create(name="010", body="Linen.", link="https://example.org/", published=True).pages.add(
    Page.objects.get(key="faq")
)
Notice.objects.create(name="No", body="Cards.", link="https://example.org/", picture=name)
translation = Translation.objects.get(key="zh-hant/pages/underten/strategy")
translation.body, translation.checked = "我們家的玩法。", True
translation._history_user = editors.appoint("Editor")
translation.save()
WordList.objects.create(name="Ours", words="zounds")
"""


def players(site):
    return [Visitor(site.url, name, LWPCookieJar()) for name in ("North", "南")]


def open_moves(page):
    if "remove" not in (moves := Push.read(page).moves):
        return sorted(moves)
    grid = read_cards(" ".join(re.findall('name="card" value="(.*?)"', page)))
    return [f"remove {a} {b}" for a, b in combinations(grid, 2) if a.rank + b.rank == 10] or ["stop"]


def play(people, code, turns):
    """Takes up to that many turns each, by plain forms, and says whether the game is over."""
    for _ in range(turns):
        for person in people:
            person.code = code
            shown = Push.read(page := person.look())
            if shown.stage == "over":
                return True
            with suppress(HTTPError):  # the table may have made a forced move first
                if shown.turn:
                    person.press("move", turn=shown.turn, move=Random(shown.turn).choice(open_moves(page)))
                elif shown.interlude:
                    person.press("ready")
    return False


def begin(people, game, turns):
    code = people[0].open(game, "room", timer="off")
    people[1].join(code)
    people[0].press("start")
    play(people, code, turns)
    return code


def post(person, path, **fields):
    token = next(cookie.value for cookie in person.cookies if cookie.name == "csrftoken")
    return person.fetch(path, {"csrfmiddlewaretoken": token, **fields})


def address_of(page):
    return re.search(r"/(challenge|club)/[-\w]{16}/", page)[0]


def store_what_only_pages_show(north, south):
    """By address, some words that North must still find there."""
    family = north.open("chinese-ten", "room", seats=5, preset="taiwan-family", timer="off")
    south.join(family)
    for action in ("keep", "add-bot", "add-bot", "add-bot", "start"):
        north.press(action)
    assert play([north, south], family, 10_000)
    north.fetch(f"{north.link_to_game()}again/", {})
    known = north.code
    challenge = address_of(north.fetch("/play/tens-solitaire/challenge/", {"name": north.name}))
    club = address_of(north.fetch("/clubs/", {"name": north.name, "club": "Tuesdays 十"}))
    post(south, f"{club}join/", name=south.name)
    for person in (north, south):
        post(person, f"{challenge}play/", name=person.name)
        assert play([person], person.code, 1000)
    north.code = family
    north.press("look", face="owl", colour="teal")
    push_key = re.search(r'data-key="(.*?)"', north.fetch("/me/notifications/"))[1]
    puzzle = Shown(north.fetch("/practice/"))
    answer = {
        "move": puzzle.attribute("[name=move]", "value"),
        "card": puzzle.attribute("[name=card]", "value") or "",
    }
    north.fetch(puzzle.attribute("#move", "action"), answer)
    assert play([north], north.open("tens-solitaire", "today"), 1000)
    return {
        f"/room/{family}/": ["Running total", "Stop keeping", "Double red five", "owl"],
        challenge: ["North", "南"],
        club: ["Tuesdays 十", "North", "南"],
        "/me/notifications/": [push_key],
        f"/room/{known}/": ["A known deal"],
        "/me/": [north.link_to_game(), "Our table"],
        "/zh-hant/underten/strategy/": ["我們家的玩法。"],
    }


def store(folder, site):
    people, facts = players(site), {"records": {}, "rooms": {}}
    for game in CATALOG:
        begin(people, game, 1000)
        link = people[0].link_to_game()
        people[0].fetch(link)  # which stores its review
        facts["records"][link] = json.loads(people[0].fetch(f"{link}record.json"))
    for game in CATALOG:
        while True:  # a solitaire may be stuck at once
            code = begin(people, game, 2)
            if Push.read(people[0].look()).stage == "playing":
                break
        facts["rooms"][code] = [open_moves(person.look()) for person in people]
    facts["pages"] = store_what_only_pages_show(*people)
    facts["key"] = Shown(post(people[0], "/me/key/")).attribute("#key", "href").removeprefix(site.url)
    site.manage("shell", "-c", EDITS).check_returncode()
    site.manage("backup", site.log.parent / "backup.zip").check_returncode()
    folder.mkdir()
    shutil.copyfile(site.log.parent / "backup.zip", folder / "backup.zip")
    site.manage("export_content", site.log.parent / "export").check_returncode()
    shutil.make_archive(HERE / f"export-{folder.name}", "zip", site.log.parent / "export")
    for place, person in enumerate(people):
        person.cookies.save(folder / f"cookies-{place}.txt")
    (folder / "facts.json").write_text(json.dumps({"time": time(), **facts}) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Site(data, HURRIED, TENS_RATE_LIMITS="off") as site:
        store(HERE / version("tens-table"), site)
