"""What every page's header and footer show. They hold only what is published."""

from typing import Any
from uuid import uuid4

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from play.catalog import CATALOG, AnyGame
from play.common import languages
from rules.models import Page, RulesOnlyGame, SiteSettings
from rules.reading.cache import per_edition
from rules.reading.languages import links
from rules.reading.translations import first, translated


class Outline:
    """The site's name, games and pages, in the current language. Templates know it as `menus`."""

    def __init__(self) -> None:
        self.key = uuid4()  # by which what is drawn from it alone is cached
        added = {game.key: game for game in translated(RulesOnlyGame.objects.all())}
        self.games_by_slug: dict[str, AnyGame | RulesOnlyGame] = {**CATALOG, **added}
        self.site = first(SiteSettings.objects.all()) or SiteSettings()
        self.pages = translated(Page.objects.published())

    def games(self) -> list[tuple[AnyGame, Page | None]]:
        """Each game that can be played, with its rules. One that this language's readers know comes first."""
        language = languages.current().partition("-")[0]
        entries = sorted(CATALOG.values(), key=lambda entry: language not in entry.well_known_in)
        return [(entry, self.how_to_play(entry.slug)) for entry in entries]

    def games_without_a_table(self) -> list[tuple[RulesOnlyGame, Page]]:
        """Each game that has only rules here, with those rules. One with no pages is left out."""
        return [
            (game, rules)
            for slug, game in self.games_by_slug.items()
            if isinstance(game, RulesOnlyGame) and (rules := self.how_to_play(slug))
        ]

    def how_to_play(self, game: str) -> Page | None:
        """The first page in a game's menu, or else any page of that game."""
        return next(iter(self.about(game) or [page for page in self.pages if page.game == game]), None)

    def about(self, game: str = "") -> list[Page]:
        """The pages in a game's menu, or with no game those in the footer."""
        return [page for page in self.pages if page.game == game and page.menu_label]

    def disclosure(self) -> Page | None:
        return first(Page.objects.published().filter(key="affiliate-disclosure"))


outline = per_edition(Outline)


def context(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that a page with no menus makes no query for them."""
    menus: Any = SimpleLazyObject(outline)
    return {
        "menus": menus,
        "this_site": SimpleLazyObject(lambda: menus.site),
        "language_links": SimpleLazyObject(lambda: links(request)),
    }
