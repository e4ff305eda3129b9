"""The one list of games. Nothing else names a game, apart from that game's own files."""

from collections.abc import Mapping
from dataclasses import dataclass

from play.bots import Bot
from play.bots import underten as underten_bots
from play.engine import underten
from play.engine.cards import Cards, read_cards
from play.engine.game import Engine, Options
from play.scenes import underten as underten_scene
from play.scenes.scene import Stager


@dataclass(frozen=True)
class Option:
    """The words for one of an engine's options."""

    label: str
    choices: Mapping[str | int, str]
    hint: str = ""


@dataclass(frozen=True)
class Entry:
    slug: str
    title: str
    pitch: str
    players: str
    duration: str
    emblem: Cards
    engine: Engine
    stage: Stager
    bots: Mapping[str, Bot]
    options: Mapping[str, Option]
    against_bots: Options
    among_people: Options
    usual_seats: int

    @property
    def template(self) -> str:
        return f"games/{self.slug}.html"

    @property
    def stylesheet(self) -> str:
        return f"css/{self.slug}.css"

    @property
    def picture(self) -> str:
        return f"img/previews/{self.slug}.jpg"


UNDERTEN = Entry(
    slug="underten",
    title="UnderTen",
    pitch="Trade seven cards down to fewer than ten points, then call it before a rival gets lower.",
    players="2–6",
    duration="3 min a round",
    emblem=read_cards("AH 2S 2D 3C"),
    engine=underten,
    stage=underten_scene.stage,
    bots={"easy": underten_bots.easy, "medium": underten_bots.medium},
    options={"mode": Option("Length", {"round": "Single round", "match": "Match to 50"})},
    against_bots={"mode": "round"},
    among_people={"mode": "match"},
    usual_seats=3,
)

CATALOG = {entry.slug: entry for entry in [UNDERTEN]}
ENGINES = {slug: entry.engine for slug, entry in CATALOG.items()}
