"""Search as it was released, for scripts that call it. It reads every page, and wants every word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple

from rules.models import Faq, Page
from rules.reading.menus import questions_page

LONGEST_QUERY = 100
MOST_RESULTS = 12


class Passage(NamedTuple):
    url: str
    title: str
    names: str  # the words that say what it is about
    text: str
    weight: float


def search(query: str) -> list[Passage]:
    """The best passage of each page, best first."""
    words = fold(query).split()
    scored = [(score(passage, words), passage) for passage in passages()] if words else []
    best: dict[str, Passage] = {}
    for points, passage in sorted(scored, key=lambda pair: -pair[0]):
        if points:
            page = passage.url if "#faq-" in passage.url else passage.url.partition("#")[0]
            best.setdefault(page, passage._replace(text=excerpt(passage.text, words)))
    return list(best.values())[:MOST_RESULTS]


def passages() -> Iterator[Passage]:
    for page in Page.objects.published():
        url, names = page.get_absolute_url(), f"{page.title} {page.keywords}"
        weight = 1.5 if page.layout == Page.Layout.RULES else 1.2
        yield Passage(url, page.title, names, page.description, weight)
        for section in page.rendered.sections:
            title = f"{page.title}: {section.heading}" if section.heading else page.title
            yield Passage(f"{url}#{section.anchor}".rstrip("#"), title, section.heading, section.text, 1)
    if home := questions_page():
        for faq in Faq.objects.published():
            yield Passage(f"{home.get_absolute_url()}#{faq.anchor}", str(faq), str(faq), faq.rendered.text, 1)


def score(passage: Passage, words: list[str]) -> float:
    """Spaces don't count in a name, so that “under 10” finds UnderTen and “jianhongdian” finds its game."""
    names, around = fold(passage.names), fold(f"{passage.title} {passage.text}")
    if re.search(rf"(?<![a-z]){' ?'.join(map(re.escape, ''.join(words)))}", names):
        return 10 * passage.weight
    hits = [3 if has(names, word) else has(around, word) for word in words]
    return passage.weight * sum(hits) / len(hits) if sum(map(bool, hits)) > 0.7 * len(hits) else 0


def has(text: str, word: str) -> bool:
    """Whether a word of the text starts as this one does: “declaring” finds “declare”."""
    stem = re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word)
    return re.search(rf"(?<![a-z]){re.escape(stem)}", text) is not None


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"\w+", re.sub(r"(?<!\d)10(?!\d)", "ten", plain.casefold())))


def excerpt(text: str, words: list[str]) -> str:
    sentences = re.split(r"(?<=[.?!]) ", text)
    first = next((n for n, each in enumerate(sentences) if any(has(fold(each), word) for word in words)), 0)
    return shorten(" ".join(sentences[first:]), 180, placeholder="…")
