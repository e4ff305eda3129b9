"""The socket: a door that takes moves in and pushes tables out."""

from collections.abc import Mapping
from functools import partial
from time import time
from typing import Any
from uuid import uuid4

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from play import site
from play.forms import read_move
from play.rendering import Viewer, render_table
from play.tables import broadcast, moves, presence, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Refused, Table

NOTICE_LASTS = 4  # seconds, so that a rival's move doesn't wipe it before it is read


class TableSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # tables arrive from `broadcast`, so a socket needs no channel of its own
    viewer: Viewer | None = None
    shown = 0
    notice, notice_until = "", 0.0

    async def dispatch(self, message: Mapping[str, Any]) -> None:
        """Without Channels' stop at the database thread, where one slow query would stall every socket."""
        await getattr(self, get_handler_name(dict(message)))(message)

    async def connect(self) -> None:
        scope: Mapping[str, Any] = self.scope
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get("origin", "")
        self.code, self.id = scope["url_route"]["kwargs"]["code"].upper(), uuid4().hex
        if not site.is_ours(origin, headers.get("host", "")):
            return await self.close()
        try:
            await store.read(self.code)
        except NoSuchRoom:
            return await self.close()
        await self.accept()
        user, token = scope["user"], scope["cookies"].get(settings.CSRF_COOKIE_NAME, "")
        self.viewer = Viewer(user.pk, getattr(user, "name", ""), token, settings.SITE_URL or origin)
        broadcast.watch(self.code, self)
        await self.show(
            await (presence.arrive(self.code, user.pk, self.id) if user.pk else store.read(self.code))
        )
        return None

    async def disconnect(self, code: int) -> None:
        if self.viewer:
            broadcast.unwatch(self.code, self)
            if self.viewer.guest:
                await presence.depart(self.code, self.viewer.guest, self.id)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.viewer
        self.notice = ""
        try:
            turn, text = read_move(read_object(text_data or bytes_data or ""))
            await store.change(
                self.code, partial(moves.move_by_guest, guest=self.viewer.guest, turn=turn, text=text)
            )
        except Refused as refusal:
            self.notice, self.notice_until = str(refusal), time() + NOTICE_LASTS
            await self.show(await store.read(self.code), again=True)

    async def show(self, table: Table, again: bool = False) -> None:
        assert self.viewer
        if table.version > self.shown or (again and table.version == self.shown):
            self.shown = table.version
            await self.send(
                render_table(table, self.viewer, self.notice if time() < self.notice_until else "")
            )


def read_object(message: str | bytes) -> dict[str, object]:
    try:
        return msgspec.json.decode(message, type=dict[str, object])
    except (ValueError, RecursionError):
        raise Refused("That message could not be read: it must be a JSON object.") from None
