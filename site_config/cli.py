"""The command line."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
    # Players' names come in every script, and not every terminal or pipe can take them.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    execute_from_command_line()
