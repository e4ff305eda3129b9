"""Template tags for the small parts that tables and pages share."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django.template import Context, Engine, Library, Template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from play.engine.cards import Card

register = Library()


@cache
def template(name: str) -> Template:
    return Engine.get_default().get_template(name)


@register.filter
@lru_cache(maxsize=8192, typed=True)
def part(value: Hashable, name: str) -> SafeString:
    """`{{ hand|part:"hand" }}` draws `parts/hand.html` from that one value.

    Most of a table is the same from one move to the next, and from one viewer to another,
    so each part is drawn once and remembered.
    """
    html = template(f"parts/{name}.html").render(Context({name: value}, use_l10n=False))
    return SafeString(html.strip())


@register.filter
def card(value: Card) -> SafeString:
    return part(value, "card")


@register.simple_tag(takes_context=True)
def action(context: Context, name: str) -> SafeString:
    """The attributes of a room's form: a plain POST, which htmx takes over where it can."""
    return format_html(
        'method="post" action="/room/{0}/{1}/" hx-post="/room/{0}/{1}/"', context["code"], name
    )
