#!/usr/bin/env python
"""Runs the site's commands from a checkout. An installed copy calls the same thing `tens-table`."""

from site_config.cli import main

if __name__ == "__main__":
    main()
