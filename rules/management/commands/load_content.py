"""`load_content`"""

from typing import Any

from django.core.management.base import BaseCommand

from rules.editing import editors, files


class Command(BaseCommand):
    help = "Loads the shipped pages, except those that an editor has changed or deleted."

    def handle(self, *args: Any, **options: Any) -> None:
        files.load_shipped()
        editors.grant_permissions()
