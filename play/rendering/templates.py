"""The table's templates, which are Jinja. Each move draws a table for every seat, and with Django's own
template language that was the greater part of a move's cost. Pages use Django's, and borrow the parts.
"""

from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from jinja2 import ChainableUndefined, Environment, FileSystemLoader
from markupsafe import Markup

from play.engine.cards import Card


@cache
def environment() -> Environment:
    loader = FileSystemLoader(settings.ROOT / "templates")
    jinja = Environment(
        loader=loader, autoescape=True, auto_reload=False, cache_size=-1, undefined=ChainableUndefined
    )
    jinja.filters |= {"part": part, "card": card, "action": action}
    jinja.globals = {}  # which every include would copy
    return jinja


def render(name: str, context: Mapping[str, Any]) -> Markup:
    return Markup(environment().get_template(name).render(context))


@lru_cache(maxsize=4096, typed=True)
def part(value: Hashable, name: str) -> Markup:
    """`hand|part("hand")` draws `parts/hand.jinja` from that one value.

    Most of a table is the same from one move to the next, and from one viewer to another,
    so each part is drawn once and remembered.
    """
    return render(f"parts/{name}.jinja", {name: value})


def card(value: Card) -> Markup:
    return part(value, "card")


def action(code: str, name: str) -> Markup:
    """The attributes of a room's form: a plain POST, which htmx takes over where it can."""
    return Markup('method="post" action="/room/{0}/{1}/" hx-post="/room/{0}/{1}/"').format(code, name)
