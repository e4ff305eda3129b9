"""Games to database rows and back. A game is stored as its seed and its moves."""

from datetime import UTC, datetime

import msgspec
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from msgspec.structs import replace

from play.catalog import CATALOG
from play.common.sql import run
from play.engine.cards import commitment
from play.engine.game import Result, begin
from play.engine.record import Record, format_of
from play.models import Game, PlayerResult, User
from play.tables.policy import Policy
from play.tables.table import GameInPlay, Moves, Players

# In SQL, since the ORM takes several times longer to write these than they take to run.
INSERT_MOVE = "INSERT INTO play_move (game_id, number, seat, text, unchosen) VALUES (%s, %s, %s, %s, %s)"
SELECT_MOVES = (
    "SELECT number, seat, text, unchosen FROM play_move WHERE game_id = %s AND number > %s ORDER BY number"
)
UPDATE_PLAYERS = "UPDATE play_game SET players = %s WHERE id = %s"
UPDATE_RESULT = "UPDATE play_playerresult SET name = %s, guest_id = %s WHERE game_id = %s AND seat = %s"


def save_new(play: GameInPlay, policy: Policy) -> None:
    Game.objects.create(
        id=play.id,
        slug=play.game,
        options=play.options,
        seed=play.seed,
        players=msgspec.to_builtins(play.players),
        secret_until=datetime.fromtimestamp(policy.secret_until, UTC) if policy.secret_until else None,
        counts=policy.counts,
    )


def save_moves(cursor: CursorWrapper, play: GameInPlay, already_stored: int) -> None:
    for place, (seat, text) in enumerate(play.moves[already_stored:], start=already_stored):
        cursor.execute(INSERT_MOVE, [play.id, place + 1, seat, text, place in play.unchosen])


def save_result(play: GameInPlay, result: Result) -> None:
    """The one place where a game ends. It runs in the transaction of the last move."""
    now = timezone.now()
    Game.objects.filter(id=play.id).update(result=msgspec.to_builtins(result), finished_at=now)
    # Someone who left in mid-game may have been deleted since.
    guests = User.objects.in_bulk([player.guest for player in play.players if player.guest])
    PlayerResult.objects.bulk_create(
        PlayerResult(
            game_id=play.id,
            seat=seat,
            guest=guests.get(player.guest),
            name=player.name,
            level=player.level,
            score=result.scores[seat],
            won=play.ranking[seat].won,
            finished_by_bot=seat in play.finished_by_bot,
            finished_at=now,
        )
        for seat, player in enumerate(play.players)
    )


def save_players(games: dict[str, tuple[Players, Players]]) -> None:
    """Takes each game's players as they were, and as they are after a renaming. Call it in a transaction."""
    players = [(msgspec.json.encode(after).decode(), game) for game, (_, after) in games.items()]
    results = [
        (now.name, now.guest, game, seat)
        for game, (before, after) in games.items()
        for seat, (was, now) in enumerate(zip(before, after, strict=True))
        if was != now
    ]
    with connection.cursor() as cursor:
        cursor.executemany(UPDATE_PLAYERS, players)
        cursor.executemany(UPDATE_RESULT, results)


def players_of(stored: object) -> Players:
    return msgspec.convert(stored, Players)


def stored_moves(game_id: str, after: int = 0) -> tuple[Moves, tuple[int, ...]]:
    """The moves, and the places of those that their player didn't choose."""
    rows = run(SELECT_MOVES, game_id, after)
    moves = tuple((seat, text) for _, seat, text, _ in rows)
    return moves, tuple(number - 1 for number, _, _, unchosen in rows if unchosen)


def rebuild(game: Game) -> GameInPlay:
    players = players_of(game.players)
    state = begin(CATALOG[game.slug].engine, len(players), game.options, game.seed)
    return caught_up(GameInPlay(game.id, game.slug, game.options, game.seed, players, (), state))


def caught_up(play: GameInPlay) -> GameInPlay:
    """With the moves that have been stored since."""
    moves, unchosen = stored_moves(play.id, after=len(play.moves))
    play = replace(play.with_moves(moves), unchosen=play.unchosen + unchosen)
    if not (play.result and play.unchosen):
        return play
    by_bot = PlayerResult.objects.filter(game=play.id, finished_by_bot=True).order_by("seat")
    return replace(play, finished_by_bot=tuple(by_bot.values_list("seat", flat=True)))


def record_file(game: Game) -> tuple[str, bytes]:
    """The name and the content of a finished game's download. It needs no move to be played again."""
    players, (moves, unchosen) = players_of(game.players), stored_moves(game.id)
    record = Record(
        format_of(CATALOG[game.slug].engine, len(players), game.options),
        game.slug,
        game.options,
        tuple(player.name for player in players),
        commitment(game.seed),
        game.seed,
        moves,
        msgspec.convert(game.result, Result),
    )
    extras = {"bots": [each.level or None for each in players], "timeouts": [each + 1 for each in unchosen]}
    return f"tens-table-{game.slug}-{game.id}.json", msgspec.json.encode(msgspec.to_builtins(record) | extras)
