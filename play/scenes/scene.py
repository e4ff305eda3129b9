"""The pieces that every game describes its table with. Each is a value, so its HTML can be reused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeVar, TypeVarTuple, runtime_checkable

from play.engine.cards import Card, Cards
from play.engine.game import Move, View
from play.scenes.lessons import Course
from play.words import Message, Wording, _, pgettext
from play.words.joining import AND, joined, listed

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

# Translators: the reader, in place of a name. It also fills %(name)s and %(names)s in past-tense sentences.
YOU = _("You")
YOU_WITHIN = pgettext("the reader, in place of a name within a sentence", "you")
CARDS_ARE_DEALT = _("The cards are dealt.")


class Verdicts(NamedTuple):
    """The three ways to say who has won something."""

    you_win: Wording
    one_wins: Wording
    several_share: Wording


class PlayerNames(NamedTuple):
    """The players' names, which of them is looking, and who really made each move."""

    names: tuple[str, ...]
    viewer: int | None
    onlooker: bool = False  # someone else is looking from the viewer's seat, as in a replay
    moves: Sequence[tuple[int, str]] = ()  # of the whole game, even in a replay
    unchosen: Sequence[int] = ()  # the places in `moves` of those that a timer or a bot made for a person

    @property
    def you(self) -> int | None:
        return None if self.onlooker else self.viewer

    def name(self, seat: int, within: bool = False) -> str:
        """`within` a sentence, as opposed to at its start."""
        if seat != self.you:
            return self.names[seat]
        return YOU_WITHIN if within else YOU

    def list(self, seats: Iterable[int], within: bool = False) -> str:
        return listed(self.name(seat, within) for seat in sorted(seats, key=lambda seat: seat != self.you))

    def verdict(self, winners: Sequence[int], verdicts: Verdicts) -> Message:
        if len(winners) > 1:
            return verdicts.several_share(names=self.list(winners))
        if winners[0] == self.you:
            return verdicts.you_win()
        return verdicts.one_wins(name=self.names[winners[0]])

    def cheer(self, winners: Sequence[int | None], number: int = 0) -> "tuple[Highlight, ...]":
        """A win is celebrated only for whoever won."""
        return (Highlight("win", number),) if self.you is not None and self.you in winners else ()

    def anchor(self, seat: int) -> str:
        """The id of the element where a seat's cards are."""
        return "hand" if seat == self.viewer else f"seat-{seat}"

    def last_move(self, seat: int) -> int:
        """The place in `moves` of a seat's last one, or -1."""
        return next((place for place in reversed(range(len(self.moves))) if self.moves[place][0] == seat), -1)


class SeatSummary(NamedTuple):
    """What a seat shows to the others."""

    cards: int
    score: str = ""
    last_move: str = ""
    stressed: str = ""  # goes before the last move, for what rivals should notice
    out: bool = False
    meter: tuple[int, int] | None = None  # so many out of so many, shown in place of cards


class Slot(NamedTuple):
    """A face-up card, and what touching it does."""

    card: Card | None  # None for a gap
    move: str = ""  # one tap makes this move
    choosable: bool = False  # or it is ticked, to go with a button
    brings: str = ""  # the cards that are ticked along with it
    mark: str = ""  # a few words on it, which are also spoken
    aside: str = ""  # more words, only spoken
    points: int = 0
    aims: str = ""  # the rank that it would capture


class Winnings(NamedTuple):
    """The cards that a seat has won, shown on request."""

    name: str
    score: int
    slots: tuple[Slot, ...]
    note: str = ""  # about any part of the score that is not in the cards


class Flight(NamedTuple):
    """A card's journey in the last move. Stops are element ids, or cards standing for their places."""

    card: Card | None  # None travels face down
    stops: tuple[str, ...]
    beat: int = 0  # how many legs of other flights go first


class Highlight(NamedTuple):
    """Something to celebrate, or to wince at."""

    kind: Literal["win", "beaten", "capture"]
    number: int = 0  # tells it from others of its kind in the game, so that each is played once
    words: str = ""
    anchor: str = ""  # the id of the element that the words go beside


@runtime_checkable
class ShowsHints(Protocol):
    """A game's board on which a hint points at cards, beside those in the hand."""

    def with_hint(self, move: Move) -> object: ...


@dataclass(frozen=True)
class Scene:
    progress: str
    prompt: str  # the one line that says what to do now, or how it ended
    news: str  # the last move, for screen readers
    places: tuple[SeatSummary, ...]
    hand: tuple[Slot, ...] = ()
    flights: tuple[Flight, ...] = ()
    offers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # words for each choice of cards
    winnings: tuple[Winnings, ...] = ()
    ended: bool = False  # the prompt is the verdict on a round or a game
    board: object = None  # whatever else the game's own template needs
    account: str = ""  # for the review of the viewer's seat: what decided the game, where no choice did
    highlights: tuple[Highlight, ...] = ()
    course: Callable[[], Course] | None = field(default=None, compare=False)  # called only for a newcomer


SceneBuilder = Callable[[View, Sequence[Move], PlayerNames], Scene]


def same_for_each_viewer(work: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """Keeps the last answer. After a move, everyone at the table asks in turn, with the same arguments."""
    last: tuple[tuple[*Ts], T] | None = None

    def kept(*arguments: *Ts) -> T:
        nonlocal last
        if (known := last) is None or known[0] != arguments:
            known = last = arguments, work(*arguments)
        return known[1]

    return kept


def hinted(slots: Iterable[Slot], cards: Cards) -> tuple[Slot, ...]:
    return tuple(slot._replace(mark=_("hint")) if slot.card in cards else slot for slot in slots)


def spoken(cards: Cards) -> str:
    return joined(AND, (_("the %(card)s", card=card.name) for card in cards)) or _("nothing")
