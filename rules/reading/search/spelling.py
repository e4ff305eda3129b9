"""Mends a slip of one letter, and finishes a word that is still being typed."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from rules.reading.search.words import stem

SHORTEST_MENDED, LONGEST_MENDED = 3, 20
# In a shorter word, a change gives another real word too often: “poker” is no slip for “joker”.
SHORTEST_WITH_WRONG_LETTER, SHORTEST_WITH_WRONG_START = 4, 6


class Speller:
    def __init__(self, words: Counter[str]) -> None:
        self.counts, self.stems = words, set(map(stem, words))

    def mended(self, words: list[str], unfinished: bool) -> list[str]:
        """Each strange word becomes the site's commonest word that fits, if any does."""
        strange = {
            word for word in words if word.isascii() and word.isalpha() and stem(word) not in self.stems
        }
        meant, last = {}, words[-1] if words and unfinished else ""
        for word in strange:
            # Several strange words are more likely to be about something else than all to be mistyped.
            fitting = [each for each in one_slip_from(word, len(strange) == 1) if each in self.counts]
            swapped = [each for each in fitting if sorted(each) == sorted(word)]
            meant[word] = max(swapped or fitting, key=self.counts.__getitem__, default=word)
        if last and last not in self.counts:
            longer = sorted(word for word in self.counts if word.startswith(last))
            meant[last] = max(longer, key=self.counts.__getitem__, default=meant.get(last, last))
        return [meant.get(word, word) for word in words]


def one_slip_from(word: str, freely: bool) -> Iterator[str]:
    if not (SHORTEST_MENDED if freely else SHORTEST_WITH_WRONG_LETTER) <= len(word) <= LONGEST_MENDED:
        return
    yield word[1] + word[0] + word[2:]
    for place in range(0 if len(word) >= SHORTEST_WITH_WRONG_START else 1, len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:2] + after[:1] + after[2:]
        yield from (before + letter + after for letter in ascii_lowercase)
        if len(word) >= SHORTEST_WITH_WRONG_LETTER:
            yield before + after[1:]
        if len(word) >= SHORTEST_WITH_WRONG_LETTER and freely:
            yield from (before + letter + after[1:] for letter in ascii_lowercase)
