"""The pack, how its cards are spelled, and the seeded shuffle."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from play.words import Message, _
from play.words.facts import fact

ACE, TEN, JACK, QUEEN, KING, JOKER = 1, 10, 11, 12, 13, 14
RANKS = dict(enumerate(("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), start=ACE))
RANK_NAMES = {
    **RANKS,
    ACE: fact("rank.ace", "ace")(),
    JACK: fact("rank.jack", "jack")(),
    QUEEN: fact("rank.queen", "queen")(),
    KING: fact("rank.king", "king")(),
    JOKER: fact("rank.joker", "joker")(),
}
NUMBER_PLURAL = fact("ranks.number", "%(number)ds")
RANK_PLURALS = {
    **{rank: NUMBER_PLURAL(number=rank) for rank in RANKS},
    ACE: fact("ranks.ace", "aces")(),
    JACK: fact("ranks.jack", "jacks")(),
    QUEEN: fact("ranks.queen", "queens")(),
    KING: fact("ranks.king", "kings")(),
    JOKER: fact("ranks.joker", "jokers")(),
}
SUIT_NAMES = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# In place of a suit, a joker has its colour.
JOKER_NAMES = {"B": _("black joker"), "R": _("red joker")}
JOKER_SIGNS = {"B": "★", "R": "☆"}  # as drawn in their corners


class Card(NamedTuple):
    """Cards sort into stored order: by rank, then by suit."""

    rank: int
    suit: str

    @cache  # noqa: B019 (there are only so many cards)
    def __str__(self) -> str:
        return self.corner + self.suit

    @property
    def corner(self) -> str:
        """What is printed in the corner: `A`, `10`, `K`. A joker's `X` is drawn as a star."""
        return "X" if self.joker else RANKS[self.rank]

    @property
    def joker(self) -> bool:
        return self.rank == JOKER

    @property
    def red(self) -> bool:
        return self.suit in "DHR"

    @property
    def sign(self) -> str:
        return JOKER_SIGNS[self.suit] if self.joker else self.corner + SUIT_SIGNS[self.suit]

    @property
    def name(self) -> Message:
        return JOKER_NAMES[self.suit] if self.joker else CARD_NAMES[self]


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in SUIT_NAMES)
JOKERS: Cards = tuple(Card(JOKER, colour) for colour in JOKER_NAMES)
CARD_NAMES = {
    card: _("%(rank)s of %(suit)s", rank=RANK_NAMES[card.rank], suit=SUIT_NAMES[card.suit]) for card in PACK
}
SPELLINGS = {spelling.upper(): card for card in PACK + JOKERS for spelling in (str(card), card.sign)}


def read_cards(text: str) -> Cards:
    """The cards of `"3C 10h A♠"`, in the order written."""
    try:
        return tuple(SPELLINGS[word] for word in text.upper().split())
    except KeyError as error:
        word = repr(error.args[0][:12])
        raise ValueError(_("%(word)s is not a card. Cards are written like 7C or 10H.", word=word)) from None


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def signs(cards: Iterable[Card]) -> str:
    return " ".join(card.sign for card in cards)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone)


def shuffle(cards: Iterable[Card], seed: str, label: str) -> Cards:
    """The first card is the top one. A hash, unlike `random`, can be redone in any language."""
    return tuple(sorted(cards, key=lambda card: digest(f"{seed}:{label}:{card}")))


def commitment(seed: str) -> str:
    return digest(seed)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
