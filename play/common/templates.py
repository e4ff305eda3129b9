"""The table's templates, which are Jinja. Each move draws a table for every seat, and with Django's own
template language that was the greater part of a move's cost. Pages use Django's, and borrow the parts.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, cast

from django.template import engines
from django.urls import reverse
from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from play.catalog import LEVELS
from play.common import languages, panels
from play.common.address import site_link
from play.engine.cards import Card
from play.words import translate, untranslated

PARTS_KEPT = 3000  # of each kind, which is enough for a process with 2,000 players
# These are long, and seldom wanted again for more than a moment.
LONG_PARTS, LONG_PARTS_KEPT = ("menu", "rooms/look", "showdown", "winnings"), 200


class WithoutIndentation(Extension):
    """Makes one space of each line break and its indentation, which would otherwise go out in every push."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield (
                token._replace(value=re.sub(r"[ \n]+", " ", token.value)) if token.type == "data" else token
            )


class QuickGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        """Jinja's own `escape` copies even what is HTML already, and most of a table is that."""
        super().visit_Template(node, frame)
        self.writeline("from play.common.templates import escape_unless_html as escape")


def escape_unless_html(value: object) -> Markup:
    return value if type(value) is Markup else escape(value)


class QuickEnvironment(Environment):
    code_generator_class = QuickGenerator

    def make_globals(self, d: object) -> dict[str, Any]:
        """Every render and include copies these, which is slow from Jinja's usual `ChainMap`."""
        return self.globals


def make_environment(**options: Any) -> Environment:
    jinja = QuickEnvironment(**options, extensions=["jinja2.ext.i18n", WithoutIndentation], cache_size=-1)
    jinja.globals = {"range": range, "url": url, "site_link": site_link, "languages": languages.offered}
    jinja.globals |= {"panels": panels.draw, "levels": LEVELS}
    jinja.globals |= {"_": gettext, "gettext": gettext, "ngettext": ngettext, "pgettext": pgettext}
    jinja.filters |= {"part": part, "parts": parts, "card": card, "action": action, "opens": opens}
    jinja.filters |= {"translate": translate, "untranslated": untranslated}
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.newstyle_gettext = True  # type: ignore[attr-defined]
    return jinja


# Jinja's own versions of these three do the same, through three more calls each.
def gettext(text: str, /, **values: object) -> Markup:
    return with_values(languages.translated(languages.current(), text), values)


def ngettext(text: str, plural: str, count: int, /, **values: object) -> Markup:
    return with_values(
        languages.translated(languages.current(), text, plural, count=count), {"num": count, **values}
    )


def pgettext(context: str, text: str, /, **values: object) -> Markup:
    return with_values(languages.translated(languages.current(), text, context=context), values)


def with_values(html: str, values: Mapping[str, object]) -> Markup:
    return Markup(html) % values if "%" in html else Markup(html)


def render(name: str, context: Mapping[str, Any]) -> Markup:
    return Markup(template(name).render(context))


@cache
def template(name: str) -> Template:
    backend: Any = engines["jinja2"]
    return cast(Template, backend.env.get_template(name))


def part(value: Hashable, name: str) -> Markup:
    """`hand|part("hand")` draws `parts/hand.jinja` from that one value. A feature's name has its folder.

    Most of a table is the same from one move to the next, and from one viewer to another,
    so each part is drawn once in each language and remembered.
    """
    return cached_renderer(name)(languages.current(), value)


def parts(values: Iterable[Hashable], name: str) -> Markup:
    """That part for each of them."""
    return Markup("".join(map(cached_renderer(name), repeat(languages.current()), values)))


@cache
def cached_renderer(name: str) -> Callable[[str, Hashable], Markup]:
    """Each part has a cache of its own, so that hands, which come and go, don't push out menus."""
    folder, _, variable = name.rpartition("/")

    @lru_cache(maxsize=LONG_PARTS_KEPT if name in LONG_PARTS else PARTS_KEPT, typed=True)
    def draw(language_code: str, value: Hashable) -> Markup:
        return render(f"{folder or 'parts'}/{variable}.jinja", {variable: value}).strip()

    return draw


def card(value: Card) -> Markup:
    return part(value, "card")


@lru_cache(maxsize=4096)
def url(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


@lru_cache(maxsize=4096)
def action(code: str, name: str) -> Markup:
    """The attributes of a room's form: a plain POST, which `static/js/rooms/outbox.js` takes over."""
    return Markup('method="post" action="{0}" data-queued').format(url("room-action", code, name))


def opens(sheet: str) -> Markup:
    """The attributes of a button that opens a sheet: see `static/js/sheets.js`."""
    return Markup('form="sheets" formaction="#{0}" name="sheet" value="{0}"').format(sheet)
