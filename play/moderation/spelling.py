"""Taking the disguise off a name, so that it can be compared with a list of words."""

from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_lowercase
from unicodedata import normalize

import regex

from play.common.languages import simplified
from play.common.look_alikes import DRAWS_NOTHING, shape

I_OR_L = "ı"  # for an upright stroke, which is read as either
STANDS_FOR = {
    **{"0": "o", "1": "il", "2": "z", "3": "e", "4": "a", "5": "s", "6": "bg", "7": "t", "8": "b", "9": "g"},
    **{"@": "a", "$": "s", "!": "i", "|": "il", "+": "t", "(": "c", "¢": "c", "€": "e"},
    **{I_OR_L: "il", "l": "i", "v": "u"},
}
# Letters that Unicode neither takes apart nor lists as confusable: small capitals, and some with a stroke.
OTHER_LETTERS = str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢđßийπцμ", "abcdefghijklmnoprstuvwyzdsnnnuu")

HAN = regex.compile(r"\p{Han}")
UNSEEN = regex.compile(rf"\p{{M}}|{DRAWS_NOTHING}")
NEW_CAPITAL = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})")
CAPITAL_I_AMONG_SMALL = regex.compile(r"(?<=\p{Ll})I|(?<=\p{L})I(?=\p{Ll})")
GAP = regex.compile(r"(?:[^\p{L}\p{N}\p{So}@$!|+(¢€*]|\u2800|(?<![\p{L}*])\*+|\*+(?![\p{L}*]))+")
SPACED_OUT = regex.compile(r"(?<!\S)[a-zı\d@$!](?: [a-zı\d@$!](?!\S)){2,}")
LAST_NUMBER = regex.compile(r"(?<=\p{L}{3}) \d{1,2}$")
PIECE = regex.compile(r"[^\s.-]+")
LATIN_WORD = regex.compile(r"\p{Latin}+")
VOWEL = regex.compile("[aeiouy]")


def plain(name: str) -> str:
    """In small letters without accents, and Latin where they look it, with one space between words.

    Chinese is Simplified. It has no spaces to show where its words end, so each character is made one.
    """
    text = UNSEEN.sub("", normalize("NFKD", name))
    text = CAPITAL_I_AMONG_SMALL.sub(I_OR_L, NEW_CAPITAL.sub(" ", text))
    text = "".join(sign.lower() if sign.isascii() else as_latin(sign) for sign in text)
    text = GAP.sub(" ", HAN.sub(lambda found: f" {simplified(found[0])} ", text)).strip()
    return LAST_NUMBER.sub("", SPACED_OUT.sub(lambda found: found[0].replace(" ", ""), text))


def pieces(name: str) -> list[str]:
    """As they were typed, between spaces, dots and hyphens."""
    return list(PIECE.findall(normalize("NFC", name)))


def parts(name: str) -> list[str]:
    """Its given names, surname and initials, each made plain. What is only broken up, as "sh it", is one."""
    found: list[str] = []
    for before, piece in pairwise(["", *pieces(name)]):
        if not found or are_two_names(before, piece):
            found.append(piece)
        else:
            found[-1] += f" {piece}"
    return [plain(part) for part in found]


def are_two_names(first: str, second: str) -> bool:
    if not (LATIN_WORD.fullmatch(first) and LATIN_WORD.fullmatch(second)):
        return False
    words = [piece for piece in (first, second) if len(piece) > 1]
    if not all(VOWEL.search(plain(word)) for word in words):
        return False
    if len(words) < 2:
        return bool(words)  # a name and an initial
    return all(word[0].isupper() for word in words) or any(map(has_accent, words))


def has_accent(piece: str) -> bool:
    return bool(LATIN_WORD.fullmatch(piece)) and normalize("NFD", piece) != piece


def spelt_out(entry: str) -> str:
    """A list's entry, once it is plain, as the letters to look for."""
    return entry.replace(" ", "").replace(I_OR_L, "i")


@lru_cache(maxsize=4096)
def as_latin(sign: str) -> str:
    if sign == I_OR_L or HAN.match(sign):
        return sign
    # Letters in dark circles and squares, and those that flags are made of, run from A to Z.
    for first in "🅐🅰🇦":
        if 0 <= (place := ord(sign) - ord(first)) < len(ascii_lowercase):
            return ascii_lowercase[place]
    for form in (sign, sign.lower(), sign.upper()):
        if latin := by_shape().get(UNSEEN.sub("", shape(form))):
            return latin
    return sign.lower().translate(OTHER_LETTERS)


@cache
def by_shape() -> dict[str, str]:
    shapes = {shape(form): letter for letter in ascii_lowercase for form in (letter.upper(), letter)}
    return shapes | {shape("l"): I_OR_L}
