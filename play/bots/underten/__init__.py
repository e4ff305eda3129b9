"""UnderTen's bots: the levels on the site, and the baselines that they are measured against."""

from play.bots import Bot
from play.bots.underten.hard import hard
from play.bots.underten.simple import declaring_at, easy, medium

LEVELS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}
BASELINES: dict[str, Bot] = {"eager": declaring_at(9), "careful": declaring_at(3), "patient": declaring_at(0)}
