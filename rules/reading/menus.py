"""What every page's header and footer link to. They hold only what is published."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest

from play.catalog import CATALOG, AnyGame
from rules.models import Notice, Page


class Menus:
    """Asks the database only if a template asks it."""

    @cached_property
    def pages(self) -> list[Page]:
        return list(Page.objects.published().exclude(menu_label="").defer("body"))

    def games(self) -> list[tuple[AnyGame, Page | None]]:
        """Each game, with its first page."""
        return [(entry, next(iter(self.about(slug)), None)) for slug, entry in CATALOG.items()]

    def about(self, game: str = "") -> list[Page]:
        return [page for page in self.pages if page.game == game]

    def notice(self) -> Notice | None:
        return Notice.objects.published().first()

    def disclosure(self) -> Page | None:
        return Page.objects.published().filter(key="affiliate-disclosure").first()


def questions_page() -> Page | None:
    return Page.objects.published().filter(layout=Page.Layout.QUESTIONS).first()


def context(request: HttpRequest) -> dict[str, Any]:
    return {"menus": Menus()}
