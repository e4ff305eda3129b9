"""`manage.py`, with bots that don't wait to be followed."""

from play.tables import deadlines
from site_config.cli import main

deadlines.PAUSE = 0
main()
