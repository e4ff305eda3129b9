"""What search can answer with: the paragraphs, lists and tables of all that is published."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from play.words import translate
from rules.models import Faq, Page
from rules.reading.menus import outline
from rules.reading.search.prose import SENTENCE_END, Block, blocks_in, labelled
from rules.reading.translations import translated

# Among a game's pages, or the general ones, each counts for a step less than the one before it.
STEP_DOWN, LEAST_WEIGHT = 0.035, 0.85
QUESTION_WEIGHT = 1.08  # of what is written under a question
LATER_WEIGHT = 0.95  # of all but the first paragraph under a heading
DESCRIPTION_WEIGHT = 0.93  # it has all the page's keywords, so it matches easily
TABLE_WEIGHT, FIGURES_WEIGHT = 0.97, 0.8  # without a caption, and with one: its numbers match by chance
LONG, LONG_WEIGHT = 250, 0.9  # past so many characters, a paragraph also holds words by chance


class Passage(NamedTuple):
    url: str
    title: str
    game: str
    lines: tuple[str, ...]
    names: tuple[str, ...]  # its heading, or whatever else says what it is about
    page_names: str
    weight: float
    is_table: bool = False
    caption: str = ""


def weight_of(block: Block) -> float:
    weight = QUESTION_WEIGHT if block.is_answer else 1.0
    if block.is_table:
        return weight * (FIGURES_WEIGHT if block.caption else TABLE_WEIGHT)
    weight *= LONG_WEIGHT if sum(map(len, block.lines)) > LONG else 1
    return weight if block.is_first else weight * LATER_WEIGHT


def passages() -> Iterator[Passage]:
    """In the current language. What is not translated is left to the English index."""
    pages, earlier = outline().pages, Counter[str]()
    for page in pages:
        if not page.untranslated:
            yield from of_page(page, max(LEAST_WEIGHT, 1 - STEP_DOWN * earlier[page.game]))
        earlier[page.game] += 1
    for faq in translated(Faq.objects.published()):
        if not faq.untranslated and (page_url := where_shown(faq, pages)):
            url, names = f"{page_url}#{faq.anchor}", (faq.question,)
            for block in blocks_in(faq.rendered.html):
                yield Passage(
                    url, faq.question, faq.game, block.lines, names, "", QUESTION_WEIGHT, block.is_table
                )


def where_shown(faq: Faq, pages: list[Page]) -> str | None:
    """The page of all questions, or else a game's rules, which show its questions and the general ones."""
    showing = [page for page in pages if page.layout == Page.Layout.QUESTIONS]
    showing += [page for page in pages if page.layout == Page.Layout.RULES and faq.game in ("", page.game)]
    return showing[0].get_absolute_url() if showing else None


def of_page(page: Page, weight: float) -> Iterator[Passage]:
    url, game = page.get_absolute_url(), outline().games_by_slug.get(page.game)
    names = (page.title, translate(game.title) if game else "", *re.split("[,，、]", page.keywords))
    whole = Passage(url, page.title, page.game, (page.description,), names, ", ".join(names), weight)
    yield whole._replace(weight=weight * DESCRIPTION_WEIGHT)
    if page.layout == Page.Layout.RULES:  # which shows these facts above its text
        facts = {
            "players": _("Number of players"),
            "duration": _("Time that a game takes"),
            "equipment": _("You need"),
        }
        for field, name in facts.items():
            if fact := translate(getattr(game, field, "")):
                yield whole._replace(lines=(labelled(name, fact),), names=(name,))
    for block in blocks_in(page.rendered.html):
        yield whole._replace(
            url=f"{url}#{block.anchor}" if block.anchor else url,
            title=title_of(block, page),
            lines=block.lines,
            names=tuple(SENTENCE_END.split(block.heading)),
            weight=weight * weight_of(block),
            is_table=block.is_table,
            caption=block.caption,
        )


def title_of(block: Block, page: Page) -> str:
    if block.is_answer or not block.heading:
        return block.heading or page.title
    return _("%(page)s: %(section)s") % {"page": page.title, "section": block.heading}
