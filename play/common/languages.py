"""The site's languages: which one a viewer asks for, and how an address names one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from play.words import Wording

noted: ContextVar[str] = ContextVar("language", default="")


class Language(NamedTuple):
    code: str  # Django's: en-gb, zh-hant
    name: str  # in itself

    @property
    def tag(self) -> str:
        return tag(self.code)

    @property
    def slug(self) -> str:
        """As `lang=` takes it."""
        return self.tag.lower()


def offered() -> list[Language]:
    return [Language(code, name) for code, name in settings.LANGUAGES]


def current() -> str:
    return noted.get() or str(translation.get_language())


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Like `translation.override`, for messages and the table's templates, and far quicker."""
    before = noted.set(language)
    try:
        yield
    finally:
        noted.reset(before)


def tag(language: str) -> str:
    """As HTML writes it: en, zh-Hant."""
    return "en" if language == settings.LANGUAGE_CODE else translation.to_locale(language).replace("_", "-")


def nearest(asked: str) -> str | None:
    """Django knows that zh-TW is written in zh-hant."""
    with suppress(LookupError):
        return translation.get_supported_language_variant(asked.strip().lower().replace("_", "-"))
    return None


def chosen_in(request: HttpRequest) -> str | None:
    return nearest(request.GET.get("lang") or request.POST.get("lang", ""))


def of_viewer(request: HttpRequest) -> str:
    """What they choose now, or else what they chose before, or else what their browser prefers."""
    if chosen := chosen_in(request) or nearest(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")):
        return chosen
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    found = (nearest(asked) for asked, weight in accepted if weight)
    return next(filter(None, found), settings.LANGUAGE_CODE)


def prefix(language: str) -> str:
    """What stands before the address of a page that has one in each language."""
    return "" if language == settings.LANGUAGE_CODE else f"/{language}"


def lang_query() -> str:
    """What a link into play ends with. An English page leaves the choice to its viewer."""
    return "" if current() == settings.LANGUAGE_CODE else f"?lang={current()}"


def look_up(wording: Wording, values: Mapping[str, str | int]) -> str:
    return translated(current(), *wording, int(values["count"]) if wording.plural else 0)


@lru_cache(maxsize=8192)
def translated(language: str, english: str, plural: str = "", context: str = "", count: int = 0) -> str:
    """Remembered, since a move asks for about a hundred, and Django takes microseconds for each."""
    with translation.override(language):
        if plural and context:
            return translation.npgettext(context, english, plural, count)
        if plural:
            return translation.ngettext(english, plural, count)
        return translation.pgettext(context, english) if context else translation.gettext(english)


def simplified(chinese: str) -> str:
    return str(simplifier().convert(chinese))


@cache
def simplifier() -> Any:
    from opencc import OpenCC  # only now, since its dictionaries take 5 MB

    return OpenCC("t2s")
