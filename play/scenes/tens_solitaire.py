"""The solitaire's table, in words and pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from play.engine.cards import PACK, RANK_PLURALS, RANKS, Card, Cards, spell
from play.engine.game import Move, Result
from play.engine.tens_solitaire import FOURS, Board, View, of_rank
from play.scenes.scene import Flight, PlayerNames, Scene, SeatSummary, Slot, Verdicts, spoken
from play.words import Message, Wording, _, ngettext

RACE_VERDICTS = Verdicts(
    Wording("You win the race"), Wording("%(name)s wins the race"), Wording("%(names)s share the race")
)


class Four(NamedTuple):
    """How near one set of four is to leaving."""

    corner: str
    showing: tuple[bool, ...]
    said: str
    gone: bool


class Counts(NamedTuple):
    stock_size: int
    cleared: int
    fours: tuple[Four, ...]


class Standing(NamedTuple):
    name: str
    cleared: int
    won: bool


class Ending(NamedTuple):
    standings: tuple[Standing, ...]
    waiting: Cards  # for the rest of their four
    others: Cards
    stuck: bool
    swept: bool


class CountsOrEnding(NamedTuple):
    counts: Counts | None
    ending: Ending | None
    playing: bool = False


def build_scene(view: View, moves: Sequence[Move], names: PlayerNames) -> Scene:
    board, racing = view.board, len(view.cleared) > 1
    progress = _("Race") if racing else _("Winnable deal") if view.winnable else _("Any deal")
    places = tuple(
        SeatSummary(0, str(cleared), _("finished") if finished else "", meter=(cleared, len(PACK)))
        for cleared, finished in zip(view.cleared, view.finished, strict=True)
    )
    if view.result:
        verdict, reason = outcome(view, view.result, names)
        return Scene(
            progress,
            verdict,
            reason,
            places,
            ended=True,
            board=CountsOrEnding(None, ending(view, view.result, names)),
        )
    if board is None:
        counted = _("The most cleared so far is %(most)d.", most=max(view.cleared))
        return Scene(
            progress, _("Only the counts can be watched"), counted, places, board=CountsOrEnding(None, None)
        )
    return Scene(
        progress=progress,
        prompt=prompt_line(board, moves),
        news=news_line(board),
        places=places,
        hand=tuple(slot(board, card, moves) for card in board.grid),
        flights=(
            *(Flight(card, ("hand", "cleared")) for cards in board.removed[-1:] for card in cards),
            *(Flight(card, ("deck", "hand")) for card in board.fresh),
        ),
        board=CountsOrEnding(counts(board), None, playing=bool(moves)),
    )


def prompt_line(board: Board, moves: Sequence[Move]) -> Message:
    if board.finished:
        return _("You cleared %(cleared)d. The others are still going…", cleared=board.cleared)
    if all(len(move.cards) != 2 for move in moves):
        return _("Tap a complete four")
    return _("Tap two cards that make ten")


def news_line(board: Board) -> str:
    if not board.removed:
        return ""
    return _("Cleared %(cleared)s. New: %(new)s.", cleared=spoken(board.removed[-1]), new=spoken(board.fresh))


def slot(board: Board, card: Card | None, moves: Sequence[Move]) -> Slot:
    if card is None or not moves:
        return Slot(card)
    same_rank = of_rank(board.cards, card.rank) if card.rank in FOURS else ()
    if len(same_rank) == 4:
        return Slot(card, move=str(Move("remove", same_rank)), mark=_("all 4"))
    return Slot(card, choosable=True, brings=spell(same_rank))


def counts(board: Board) -> Counts:
    def four(rank: int) -> Four:
        showing = len(of_rank(board.cards, rank))
        gone = any(cards[0].rank == rank for cards in board.removed)
        if gone:
            said = _("%(ranks)s: cleared", ranks=RANK_PLURALS[rank])
        else:
            said = _("%(ranks)s: %(showing)d of 4 in the grid", ranks=RANK_PLURALS[rank], showing=showing)
        return Four(RANKS[rank], tuple(number < showing for number in range(4)), said, gone)

    return Counts(board.stock_size, board.cleared, tuple(map(four, FOURS)))


def outcome(view: View, result: Result, names: PlayerNames) -> tuple[str, str]:
    """The verdict, and the reason for it."""
    best = max(view.cleared)
    if len(view.cleared) > 1:
        verdict = names.verdict(result.winners, RACE_VERDICTS)
        if view.cleared.count(best) > len(result.winners):
            return verdict, ngettext(
                "First to clear %(count)d card.", "First to clear %(count)d cards.", best
            )
        return verdict, _("Most cards cleared: %(most)d.", most=best)
    if result.winners:
        return _("%(name)s cleared the pack", name=names.name(0)), _("All 52 cards are gone.")
    verdict = _("%(name)s cleared %(cleared)d of 52", name=names.name(0), cleared=best)
    if view.board is None:
        return verdict, ""
    if not view.board.stopped:
        return verdict, _(
            "No move is left. That was the deal’s doing: no other order would have cleared more."
        )
    if view.winnable:
        return verdict, _("There was still a move, and this deal could be won.")
    return verdict, _("There was still a move.")


def ending(view: View, result: Result, names: PlayerNames) -> Ending:
    rows = [
        Standing(names.name(seat), cleared, seat in result.winners)
        for seat, cleared in enumerate(view.cleared)
    ]
    left = view.board.cards if view.board else ()
    return Ending(
        tuple(sorted(rows, key=lambda row: (not row.won, -row.cleared))) if len(rows) > 1 else (),
        waiting=tuple(card for card in left if card.rank in FOURS),
        others=tuple(card for card in left if card.rank not in FOURS),
        stuck=view.board is not None and not view.board.stopped,
        swept=len(rows) == 1 and bool(result.winners),
    )
