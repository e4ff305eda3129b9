"""Markdown to HTML."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.html import format_html
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from play.engine.cards import read_cards
from play.templatetags.parts import part


def fence(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """A fenced block is an illustration: a line of cards, then its caption."""
    cards, _, caption = tokens[index].content.partition("\n")
    try:
        fan = part(read_cards(cards), "fan")
    except ValueError as error:
        raise ValidationError(str(error)) from None
    return format_html(
        '<figure class="illustration felt">{}<figcaption>{}</figcaption></figure>', fan, caption
    )


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=3)
MARKDOWN.add_render_rule("fence", fence)


def render(text: str) -> str:
    return str(MARKDOWN.render(text))
