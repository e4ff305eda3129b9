"""Chinese Ten's bots: the levels on the site, and the baseline that they are measured against."""

from play.bots import Bot
from play.bots.chinese_ten.hard import hard
from play.bots.chinese_ten.simple import easy, greedy, medium
from play.engine.chinese_ten import View

LEVELS: dict[str, Bot[View]] = {"easy": easy, "medium": medium, "hard": hard}
BASELINES: dict[str, Bot[View]] = {"greedy": greedy}
