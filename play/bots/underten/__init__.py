"""UnderTen's bots: the levels on the site, and the baselines that they are measured against."""

from functools import partial

from play.bots import Bot
from play.bots.underten.hard import hard
from play.bots.underten.simple import declaring_at, easy, medium
from play.engine.underten import View

LEVELS: dict[str, Bot[View]] = {"easy": easy, "medium": medium, "hard": hard}
BASELINES: dict[str, Bot[View]] = {
    name: partial(declaring_at, most) for name, most in {"eager": 9, "careful": 3, "patient": 0}.items()
}
