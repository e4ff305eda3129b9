"""Chinese Ten's bots: the levels on the site, and the baseline that they are measured against."""

from play.bots import Bot
from play.bots.chinese_ten.hard import hard
from play.bots.chinese_ten.simple import easy, greedy, medium

LEVELS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}
BASELINES: dict[str, Bot] = {"greedy": greedy}
