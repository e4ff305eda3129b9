"""`manage.py`, with bots that don't wait to be followed."""

from play.tables import deadlines
from site_config.cli import main

deadlines.pause = lambda table, sitter: 0
main()
