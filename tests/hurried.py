"""`manage.py`, with bots that don't wait to be followed."""

from play.tables import deadlines
from site_config.cli import main

deadlines.pause = lambda table, sitter: 0
if __name__ == "__main__":  # and not a worker that the server has started
    main()
