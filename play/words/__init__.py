"""Text for people, which is put into its reader's language only when it is shown.

The games are plain Python, and one table is shown to several people at once. So code here doesn't translate.
It makes a `Message`, and a template translates that as it writes it. The functions have gettext's names.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from markupsafe import Markup, escape


class Wording(NamedTuple):
    """An entry of the message catalog, with `%(name)s` for each value. Call it with those for a message."""

    english: str
    plural: str = ""  # for when the value `count` is not 1
    context: str = ""  # tells translators apart two uses of the same English

    def __call__(self, **values: str | int) -> "Message":
        message = Message(in_english(self, values) % values)
        message.wording, message.values, message.said = self, values, {}
        return message


class Message(str):
    """English text that remembers its wording and its values, so that it can be said in another language.

    Whatever `str`'s own methods make of it is only English. To join messages, see `joining`.
    """

    wording: Wording | None = None
    values: dict[str, str | int]
    said: dict[str, str]  # by language. Everyone at a table is told the same news

    def __str__(self) -> "Message":
        """So that `str(error)` keeps the message of an exception."""
        return self

    def __html__(self) -> Markup:
        """Django's templates and Jinja both call this."""
        return escape(translate(self))


def in_english(wording: Wording, values: Mapping[str, str | int]) -> str:
    return wording.plural if wording.plural and values["count"] != 1 else wording.english


# The reader's language, and a wording in it. Where Django is set up, `play.common.languages` supplies these.
language: Callable[[], str] = lambda: "en"  # noqa: E731
look_up: Callable[[Wording, Mapping[str, str | int]], str] = in_english


def translate(text: str) -> str:
    """In the reader's language. Other text, such as a name that someone typed, stays as it is."""
    if not isinstance(text, Message):
        return translate(GIVEN_NAMES[text]) if text in GIVEN_NAMES else untranslated(text)
    if text.wording is None:
        return untranslated(text)
    if (asked := language()) not in text.said:
        values = {
            name: translate(str(each)) if isinstance(each, Message) or each in GIVEN_NAMES else each
            for name, each in text.values.items()
        }
        text.said[asked] = look_up(text.wording, values) % values
    return text.said[asked]


def untranslated(text: str) -> str:
    """The English as a plain string, for markup that scripts and styles look for."""
    return str.__str__(text)


def _(english: str, /, **values: str | int) -> Message:
    return Wording(english)(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: str | int) -> Message:
    return Wording(singular, plural)(count=count, **values)


def pgettext(context: str, english: str, /, **values: str | int) -> Message:
    return Wording(english, context=context)(**values)


# The names that the site gives are stored and sent in English, like any other name. Unlike those that people
# type, they are words, so `translate` knows them when it meets them.
BOTS = (_("Bot Alder"), _("Bot Birch"), _("Bot Cedar"), _("Bot Elm"), _("Bot Fir"), _("Bot Hazel"))
NAMELESS, FORGOTTEN = _("Player"), _("Former player")
# Translators: the second or a later one of that name at a table, as in "Player 2".
NUMBERED = Wording("%(name)s %(number)d")
GIVEN_NAMES: dict[str, Message] = {
    each: each
    for name in (*BOTS, NAMELESS, FORGOTTEN)
    for each in (name, *(NUMBERED(name=name, number=number) for number in range(2, 20)))
}
