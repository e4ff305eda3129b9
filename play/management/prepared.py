"""Commands that need the database work on a site that has never been served, too."""

from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from filelock import FileLock


def prepare() -> None:
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        call_command("migrate", verbosity=0)
        call_command("load_content")


class PreparedCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().execute(*args, **options)
