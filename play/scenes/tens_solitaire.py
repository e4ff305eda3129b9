"""The solitaire's table, in words and pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from play.engine.cards import PACK, RANK_NAMES, RANKS, Card, Cards, spell
from play.engine.game import Move, Result
from play.engine.tens_solitaire import FOURS, Board, View, of_rank
from play.scenes.scene import Flight, PlayerNames, Scene, SeatSummary, Slot, spoken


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
    progress = "Race" if racing else "Winnable deal" if view.winnable else "Any deal"
    places = tuple(
        SeatSummary(0, str(cleared), "finished" if finished else "", meter=(cleared, len(PACK)))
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
        counted = f"The most cleared so far is {max(view.cleared)}."
        return Scene(
            progress, "Only the counts can be watched", counted, places, board=CountsOrEnding(None, None)
        )
    return Scene(
        progress=progress,
        prompt=prompt_line(board, moves),
        news=f"Cleared {spoken(board.removed[-1])}. New: {spoken(board.fresh)}." if board.removed else "",
        places=places,
        hand=tuple(slot(board, card, moves) for card in board.grid),
        flights=(
            *(Flight(card, ("hand", "cleared")) for cards in board.removed[-1:] for card in cards),
            *(Flight(card, ("deck", "hand")) for card in board.fresh),
        ),
        board=CountsOrEnding(counts(board), None, playing=bool(moves)),
    )


def prompt_line(board: Board, moves: Sequence[Move]) -> str:
    if board.finished:
        return f"You cleared {board.cleared}. The others are still going…"
    return (
        "Tap a complete four"
        if all(len(move.cards) != 2 for move in moves)
        else "Tap two cards that make ten"
    )


def slot(board: Board, card: Card | None, moves: Sequence[Move]) -> Slot:
    if card is None or not moves:
        return Slot(card)
    kin = of_rank(board.cards, card.rank) if card.rank in FOURS else ()
    if len(kin) == 4:
        return Slot(card, move=str(Move("remove", kin)), mark="all 4")
    return Slot(card, choosable=True, brings=spell(kin))


def counts(board: Board) -> Counts:
    def four(rank: int) -> Four:
        showing = len(of_rank(board.cards, rank))
        gone = any(cards[0].rank == rank for cards in board.removed)
        said = f"{RANK_NAMES[rank]}s: {'cleared' if gone else f'{showing} of 4 in the grid'}"
        return Four(RANKS[rank], tuple(number < showing for number in range(4)), said, gone)

    return Counts(board.stock_size, board.cleared, tuple(map(four, FOURS)))


def outcome(view: View, result: Result, names: PlayerNames) -> tuple[str, str]:
    best = max(view.cleared)
    if len(view.cleared) > 1:
        tied = view.cleared.count(best) > len(result.winners)
        reason = f"First to clear {best} cards." if tied else f"Most cards cleared: {best}."
        return names.win(result.winners, "the race"), reason
    if result.winners:
        return f"{names.name(0)} cleared the pack", f"All {best} cards are gone."
    verdict = f"{names.name(0)} cleared {best} of {len(PACK)}"
    if view.board is None:
        return verdict, ""
    if view.board.stopped:
        return verdict, "There was still a move" + (", and this deal could be won." if view.winnable else ".")
    return verdict, "No move is left. That was the deal’s doing: no other order would have cleared more."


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
