"""Lists, and runs of whole sentences. Each language has its own commas and spaces."""

from collections.abc import Iterable
from functools import reduce

from play.words import Message, Wording
from play.words.facts import fact

AND = fact("list.and", "%(first)s and %(second)s")
OR = fact("list.or", "%(first)s or %(second)s")
COMMA = fact("list.comma", "%(first)s, %(second)s")
NEXT_SENTENCE = fact("sentences", "%(first)s %(second)s")
FULL_STOP = fact("sentence", "%(headline)s.")


def joined(between: Wording, items: Iterable[str]) -> str:
    """`a and b and c`"""
    first, *rest = [*items] or [""]
    return reduce(lambda before, item: between(first=before, second=item), rest, first)


def listed(items: Iterable[str], before_last: Wording = AND) -> str:
    """`a, b and c`"""
    *others, last = items
    return before_last(first=joined(COMMA, others), second=last) if others else last


def sentences(first: Message, *rest: Message | None) -> Message:
    return reduce(
        lambda before, sentence: NEXT_SENTENCE(first=before, second=sentence), filter(None, rest), first
    )
