"""Renaming a guest everywhere, for the site's owner and for Forget me.

It goes in short transactions with a rest after each, so that no table waits for a guest with 10,000 games.
Each step can be done twice, so whoever asked can simply ask again if the process dies on the way.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from functools import partial

from asgiref.sync import sync_to_async
from django.db import transaction
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from play.common.jobs import batches_with_rests
from play.common.refused import Refused
from play.models import Game, PlayerResult, Room, Sitting, User
from play.tables import renaming, signals, store
from play.tables.renaming import NewName
from play.tables.stored_games import players_of, save_players
from play.words import _

GAMES_AT_ONCE = 100
TRIES = 3


async def rename(guest: int, name: str) -> None:
    await despite_hanging_up(rename_everywhere(NewName(guest, name)))


async def forget(guest: int, name: str) -> None:
    """`name` stands for them in the games that others played with them."""
    await despite_hanging_up(rename_everywhere(NewName(guest, name, forget=True)))


async def despite_hanging_up(work: Awaitable[None]) -> None:
    """Django cancels a view whose visitor hangs up, which would leave a guest half renamed."""
    task = asyncio.ensure_future(work)
    while not task.done():
        with suppress(asyncio.CancelledError):
            await asyncio.shield(task)
    task.result()


async def rename_everywhere(new: NewName) -> None:
    """Rooms go before games, so that a game that ends meanwhile is found among the results."""
    fields = {"name": "", "face": "", "colour": "", "time_zone": ""} if new.forget else {"name": new.name}
    for _try in range(TRIES):
        await User.objects.filter(pk=new.guest).aupdate(**fields)
        codes = await sync_to_async(rooms_naming)(new.guest)
        await store.change_each(codes, partial(renaming.rename, new=new))
        await sync_to_async(rename_in_all_games)(new)
        if await sync_to_async(finish)(new):
            return
    raise Refused(_("You are still playing on another device. Close the site there, then try again."))


def rooms_naming(guest: int) -> list[str]:
    """Nothing indexes those who were removed from a room or left its game, so every room is read."""
    rooms = Room.objects.alias(own=Cast("table", TextField()), dealt=Cast("game__players", TextField()))
    naming = rooms.filter(has_player(guest, "own") | has_player(guest, "dealt"))
    return list(naming.values_list("code", flat=True))


def rename_in_all_games(new: NewName) -> None:
    for games in batches_with_rests(games_naming(new.guest), GAMES_AT_ONCE):
        rename_in_games(games, new)


def games_naming(guest: int) -> list[str]:
    """Those that they finished, and any that was left unfinished when its room closed."""
    abandoned = Game.objects.filter(finished_at=None, rooms=None).alias(dealt=Cast("players", TextField()))
    return [
        *PlayerResult.objects.filter(guest=guest).values_list("game", flat=True),
        *abandoned.filter(has_player(guest, "dealt")).values_list("id", flat=True),
    ]


def has_player(guest: int, json_text: str) -> Q:
    """Whether some JSON has the guest as a player. Its writers differ in their spaces."""
    forms = (f'"guest":{space}{guest}{end}' for space in ("", " ") for end in ",}")
    return Q(*((f"{json_text}__contains", form) for form in forms), _connector=Q.OR)


@transaction.atomic
def rename_in_games(ids: Sequence[str], new: NewName) -> None:
    """A game that is still on a table was renamed along with it, to a name that is free at that table."""
    on_tables = Room.objects.filter(game__in=ids).values("game")
    games = Game.objects.select_for_update(no_key=True).filter(id__in=ids).exclude(id__in=on_tables)
    players = {game: players_of(stored) for game, stored in games.order_by("id").values_list("id", "players")}
    save_players({game: (before, new.among(before).given_to(before)) for game, before in players.items()})


@transaction.atomic
def finish(new: NewName) -> bool:
    """False if a guest who is being forgotten has played on meanwhile, at another device."""
    user = User.objects.select_for_update().filter(pk=new.guest).first()
    if user is None:  # a second tap
        return True
    if new.forget and (user.name or Sitting.objects.filter(guest=user).exists() or user.results.exists()):
        return False
    signals.guest_renamed.send(None, guest=new.guest, forgotten=new.forget)
    if new.forget and not (user.is_staff or user.is_superuser):
        user.delete()
    return True
