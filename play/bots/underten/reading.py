"""What rivals probably hold, from what they took, passed over and threw. Only ranks matter."""

from collections import Counter
from typing import NamedTuple

from play.engine.cards import PACK, RANKS, Card
from play.engine.underten import HAND_SIZE, Turn, View, total

Odds = list[float]  # by rank; index 0 is unused

POINTS = [min(rank, 10) for rank in range(len(RANKS) + 1)]
UNLIKELY = 0.03  # never 0: people do odd things


class Unknown(NamedTuple):
    """A card that a rival drew face down."""

    odds: Odds
    reshuffles: int  # before it was drawn


class Rival(NamedTuple):
    known: list[Card]  # taken from the pile, and not thrown since
    unknown: list[Odds]
    last_throw: int  # its points

    def holds(self, rank: int) -> float:
        chance_not = float(all(card.rank != rank for card in self.known))
        for odds in self.unknown:
            chance_not *= 1 - odds[rank]
        return 1 - chance_not


class Reading(NamedTuple):
    rivals: dict[int, Rival]  # in the order of play, from the reader's left
    deck: Odds


class Memory:
    """The round so far, gone through again turn by turn."""

    def __init__(self, view: View) -> None:
        seats = view.public.dealt_in
        self.known: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.unknown = {seat: [Unknown(anything(), 0) for _ in range(HAND_SIZE)] for seat in seats}
        self.last_throw = dict.fromkeys(seats, total(PACK))
        self.deck_size = len(PACK) - HAND_SIZE * len(seats) - 1
        self.pile: list[Card] = []  # without the card that was dealt to it, which the turns don't tell
        self.buried = sum(not turn.taken for turn in view.public.turns[:1])
        self.recycled: set[Card] = set()
        self.reshuffles = 0
        for turn in view.public.turns:
            self.draw(turn)
            if turn.thrown:
                self.throw(turn)

    def draw(self, turn: Turn) -> None:
        if turn.taken:
            self.known[turn.seat].append(turn.taken)
            del self.pile[-1:]
            return
        for card in self.pile[-1:]:  # it would have been taken to make a set
            for unknown in self.unknown[turn.seat]:
                unknown.odds[card.rank] = UNLIKELY
        self.unknown[turn.seat].append(Unknown(anything(), self.reshuffles))
        self.deck_size -= 1

    def throw(self, turn: Turn) -> None:
        known, unknown = self.known[turn.seat], self.unknown[turn.seat]
        rank, points = turn.thrown[0].rank, total(turn.thrown)
        for card in turn.thrown:
            if card in known:
                known.remove(card)
            else:
                unknown.remove(max(unknown, key=lambda each: each.odds[rank] / sum(each.odds)))
        for each in unknown:  # a bigger card would have gone first, and one of this rank along with it
            for other in RANKS:
                if POINTS[other] > points or other == rank:
                    each.odds[other] = UNLIKELY
        self.last_throw[turn.seat] = points
        self.pile += turn.thrown
        if not self.deck_size:
            self.recycled, self.pile = set(self.pile[:-1]), self.pile[-1:]
            self.deck_size, self.buried = len(self.recycled) + self.buried, 0
            self.reshuffles += 1


def anything() -> Odds:
    return [0.0] + [1.0] * len(RANKS)


def read(view: View) -> Reading:
    memory, seats = Memory(view), view.public.dealt_in
    place = seats.index(view.seat)
    order = seats[place + 1 :] + seats[:place]
    unseen = set(PACK).difference(view.hand, view.public.pile, *memory.known.values())
    counts = Counter(card.rank for card in unseen)
    recycled = Counter(card.rank for card in unseen & memory.recycled)

    def source(reshuffles: int) -> Odds:
        """After a reshuffle the deck is the old pile, and nothing else is."""
        pool = recycled if memory.reshuffles and reshuffles == memory.reshuffles else counts - recycled
        return [pool[rank] + UNLIKELY * counts[rank] + 1e-9 for rank in range(len(POINTS))]

    sources = [source(number) for number in range(memory.reshuffles + 1)]
    rows = [
        [odds * share for odds, share in zip(each.odds, sources[each.reshuffles], strict=True)]
        for seat in order
        for each in memory.unknown[seat]
    ]
    *hands, deck = balanced([*rows, sources[-1]], [1] * len(rows) + [view.deck_size], counts)
    cards = iter(hands)
    rivals = {
        seat: Rival(memory.known[seat], [next(cards) for _ in memory.unknown[seat]], memory.last_throw[seat])
        for seat in order
    }
    return Reading(rivals, deck)


def balanced(rows: list[Odds], sizes: list[int], counts: Counter[int]) -> list[Odds]:
    """Scales the odds until each rank turns up about as often as it is unseen (Sinkhorn's method)."""
    for _ in range(3):
        rows = [scaled(row, size) for row, size in zip(rows, sizes, strict=True)]
        factors = [
            (counts[rank] + 1e-9) / (sum(column) + 1e-9)
            for rank, column in enumerate(zip(*rows, strict=True))
        ]
        rows = [[odds * factor for odds, factor in zip(row, factors, strict=True)] for row in rows]
    return [scaled(row, 1) for row in rows]


def scaled(row: Odds, size: float) -> Odds:
    factor = max(size, 1e-6) / sum(row)
    return [odds * factor for odds in row]
