"""What a game needs, and that it needs nothing else."""

from copy import deepcopy
from pathlib import Path

import pytest
from django.conf import settings

from play import catalog
from play.catalog import CATALOG, ENGINES, LEVELS, USUAL_LEVEL, modules_by_game
from play.engine import record
from play.models import PlayerResult
from rules.editing.files import SHIPPED
from tests import toy_game
from tests.play.people import Shown, play_on, stored


@pytest.fixture
def high_card(settings):
    django, jinja = deepcopy(settings.TEMPLATES)
    jinja["DIRS"].append(Path(toy_game.__file__).parent / "templates")
    settings.TEMPLATES = [django, jinja]
    catalog.register(toy_game.HIGH_CARD)
    yield toy_game.HIGH_CARD
    del CATALOG["high-card"], ENGINES["high-card"]


def test_a_fourth_game_is_played_replayed_and_reviewed(high_card, ann, bob, time):
    assert "High Card" in ann.client.get("/play/").text
    assert ann.client.get("/play/high-card/").status_code == 200
    ann.open("room", "high-card")
    bob.join(ann.code)
    ann.press("add-bot")
    lower = ann.press("start").attribute("#hand [name=move]", "value")
    assert ann.move("turn over").notice == "Show a card of yours, in your turn."
    assert ann.move(lower).notice == ""
    time.restart_server()
    link = f"/game/{play_on(time, ann, bob).play.id}/"

    assert ann.look().select(f"[href='{link}']")
    assert Shown(ann.client.get(link).text).words("#review .finding summary") == "A low card"
    assert len(Shown(ann.client.get(f"{link}?step=1&seat=1").text).hand) == 2
    record.verify(record.read(ann.client.get(f"{link}record.json").content), ENGINES)
    assert PlayerResult.objects.filter(won=True).count() == 1


def test_it_gives_hints_against_bots(high_card, ann):
    ann.open("bots", "high-card")
    assert ann.press("hint").words("#hint") == f"Show the {stored(ann.code).play.state.hands[0][1].sign}."


def missing(entry):
    files = [
        settings.ROOT / "templates/jinja" / entry.template,
        *(settings.ROOT / "static" / name for name in (f"css/{entry.slug}.css", entry.picture)),
        *(SHIPPED / f"pages/{entry.slug}/{page}.md" for page in ("how-to-play", "scoring", "strategy")),
    ]
    yield from (str(file.relative_to(settings.ROOT)) for file in files if not file.exists())
    for package in ("rules.directives", "play.measuring"):
        if entry.slug not in modules_by_game(package):
            yield f"{package}.{entry.slug.replace('-', '_')}"
    if USUAL_LEVEL not in entry.bots or not entry.bots.keys() <= LEVELS.keys():
        yield f"bots named from {', '.join(LEVELS)}, with a {USUAL_LEVEL} one"


@pytest.mark.parametrize("entry", CATALOG.values(), ids=CATALOG)
def test_a_game_on_the_site_is_missing_nothing(entry):
    assert list(missing(entry)) == []


def test_the_toy_is_told_what_it_would_need(high_card):
    assert {"static/css/high-card.css", "rules.directives.high_card"} <= set(missing(high_card))
