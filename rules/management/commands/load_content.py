"""`load_content`"""

from pathlib import Path
from typing import Any

import frontmatter
from django.core.management.base import BaseCommand

from rules.models import Page

SHIPPED = Path(__file__).parents[2] / "content"


class Command(BaseCommand):
    help = "Loads the shipped pages that the database lacks."

    def handle(self, *args: Any, **options: Any) -> None:
        for file in SHIPPED.rglob("*.md"):
            post = frontmatter.loads(file.read_text(encoding="utf-8"))
            path = file.relative_to(SHIPPED).with_suffix("").as_posix()
            Page.objects.get_or_create(path=path, defaults={**post.metadata, "body": post.content})
