"""The search page, and the search that a missing page offers."""

import re

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from play.common import address, languages
from rules import addresses
from rules.reading.counts import count_failed_search
from rules.reading.menus import outline
from rules.reading.pasted_links import what_was_meant
from rules.reading.search.ranking import LONGEST_QUERY, MOST_RESULTS, Line, Result, search
from rules.reading.search.words import HAN


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    query, game = request.GET.get("q", "").strip(), game_being_read(request)
    too_long = len(query) > LONGEST_QUERY
    results, language = search_widely(query, game) if query and not too_long else ([], "")
    if query and not too_long and not results:
        count_failed_search(query)
    context = {"query": query, "game": game, "too_long": too_long, "results": results, "found_in": language}
    return render(request, "rules/search.html", context)


def search_widely(typed: str, reading: str = "", limit: int = MOST_RESULTS) -> tuple[list[Result], str]:
    """The results, and their language's tag. Another language is tried if the page's own has none."""
    here = languages.current()
    if (results := search(typed, reading, limit)) or not (other := second_choice(typed)):
        return results, languages.tag(here)
    with translation.override(other):
        results = search(typed, reading, limit)
    # English answers lead to the reader's own pages, whose headings have the same anchors.
    results = [each._replace(url=addresses.in_language(each.url, here)) for each in results]
    return results, languages.tag(other)


def second_choice(typed: str) -> str | None:
    if languages.current() != settings.LANGUAGE_CODE:
        return settings.LANGUAGE_CODE
    if HAN.search(typed):
        return languages.nearest("zh-hans" if languages.simplified(typed) == typed else "zh-hant")
    return None


def game_being_read(request: HttpRequest) -> str:
    """The one that the link or the form names, or else that of the page that the reader came from."""
    if "game" in request.GET:
        game = request.GET["game"]
        return game if game in outline().games_by_slug else ""
    came_from, home = request.headers.get("Referer", ""), f"{address.site_address(request)}/"
    if not came_from.startswith(home) or not (path := re.match(r"[\w/-]+", came_from.removeprefix(home))):
        return ""
    read = addresses.split(f"/{path[0]}")[1].strip("/")
    return next((page.game for page in outline().pages if page.path == read), "")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if what_was_meant(request, 404):  # PastedLinkMiddleware will redirect, so the search would be wasted
        return HttpResponse(status=404)
    guess = " ".join(addresses.split(request.path)[1].replace("-", " ").split("/")).strip()[:LONGEST_QUERY]
    try:
        (results, language), here = search_widely(guess, limit=3), languages.tag(languages.current())
        if language != here:  # the words of an address are English on every page
            results, language = pages_of(results), here
        context = {"query": guess, "results": results, "found_in": language}
        return render(request, "404.html", context, status=404)
    finally:
        # Django calls error views on a spare thread, whose connection it never gives back to the pool.
        if not connection.in_atomic_block:
            connection.close()


def pages_of(results: list[Result]) -> list[Result]:
    """The pages that they are on, as the reader's language describes them."""
    pages = {page.get_absolute_url(): page for page in outline().pages if not page.untranslated}
    urls = dict.fromkeys(result.url.partition("#")[0] for result in results)
    return [
        Result(url, page.title, "", "", [Line(page.description, answers=True)], is_table=False)
        for url in urls
        if (page := pages.get(url))
    ]
