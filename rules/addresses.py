"""Rules pages have an address for each language. So has each game's play page.

The rest of play, and the admin, have one address for all languages.
"""

from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.urls import ResolverMatch, is_valid_path
from django.utils import translation

from play.common import languages

FOR_EDITORS = ("/admin/", "/invitation/")
TAKEN_SINCE_FIRST_RELEASE = r"today|me|practice|clubs|today/\d{4}-\d\d-\d\d|(?:club|challenge)/[-\w]{16}"
IN_NO_LANGUAGE = ("/static/", "/uploads/", "/sitemap.xml", "/robots.txt")


def split(path: str) -> tuple[str, str]:
    """The language that a path names, and the same path in English."""
    first, _, rest = path[1:].partition("/")
    if (named := first.lower()) != settings.LANGUAGE_CODE and named in dict(settings.LANGUAGES):
        return named, f"/{rest}"
    return settings.LANGUAGE_CODE, path


def follows_viewer(path: str) -> bool:
    """Whether the page is in the viewer's own language, and not in the one that its address names."""
    return path.startswith(FOR_EDITORS) or route_in_play(path) is not None


def is_play_page(path: str) -> bool:
    """Such as `/play/underten/`, which follows its viewer, and has an address in each other language too."""
    return route_in_play(path) == "ways"


@lru_cache(maxsize=1024)  # every request asks twice
def route_in_play(path: str) -> str | None:
    """Its name, which may be empty. None for a path that play doesn't have."""
    found = is_valid_path(path, "play.urls")
    return found.url_name or "" if found else None


def route(path: str) -> ResolverMatch | None:
    """Django resolves a language's prefix only while that language is active."""
    with translation.override(split(path)[0]):
        return is_valid_path(path) or None


def is_free(path: str) -> bool:
    """Whether a page can have this address, which is written without its outer slashes."""
    routes = (route(f"/{path}/"), route(f"/{path}"))
    return split(f"/{path}")[0] == settings.LANGUAGE_CODE and all(
        each and each.url_name == "page" for each in routes
    )


def in_language(link: str, language: str) -> str:
    """Turns a link to an English page into a link to the same page in that language."""
    if language == settings.LANGUAGE_CODE or not link.startswith("/") or link.startswith("//"):
        return link
    parts = urlsplit(link)
    if parts.path.startswith(IN_NO_LANGUAGE) or split(parts.path)[0] != settings.LANGUAGE_CODE:
        return link
    if follows_viewer(parts.path) or follows_viewer(f"{parts.path}/"):
        fields = {"lang": language} | dict(parse_qsl(parts.query, keep_blank_values=True))
        return parts._replace(query=urlencode(fields)).geturl()
    return languages.prefix(language) + link
