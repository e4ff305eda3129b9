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

from play.forms import read_move
from play.people import guests
from play.rendering.table import Viewer, render_table
from play.runtime import address, limits, outage
from play.tables import broadcast, moves, presence, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Refused, Table
from play.views import finding

NOTICE_LASTS = 4  # seconds, so that a rival's move doesn't wipe it before it is read


class TableSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # tables arrive from `broadcast`, so a socket needs no channel of its own
    viewer: Viewer | None = None
    table: Table | None = None
    closed = False
    notice, notice_until = "", 0.0

    @property
    def version(self) -> int:
        return self.table.version if self.table else 0

    async def dispatch(self, message: Mapping[str, Any]) -> None:
        """Without Channels' stop at the database thread, where one slow query would stall every socket."""
        try:
            await getattr(self, get_handler_name(dict(message)))(message)
        except NoSuchRoom:
            await self.refuse_and_close(4404, "This room has closed.")
        except limits.TooMany as refusal:
            await self.refuse_and_close(4429, str(refusal))
        except outage.ERRORS as error:
            outage.begin(error)
            await (self.send_notice(outage.NOTICE) if self.table else self.close())

    async def connect(self) -> None:
        scope: Mapping[str, Any] = self.scope
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get("origin", "")
        self.code, self.id = scope["url_route"]["kwargs"]["code"].upper(), uuid4().hex
        if not address.is_ours(origin, headers.get("host", "")):
            return await self.close()
        await self.accept()
        user, token = scope["user"], scope["cookies"].get(settings.CSRF_COOKIE_NAME, "")
        network = limits.network((scope.get("client") or [""])[0], headers.get("x-forwarded-for", ""))
        await limits.CONNECTIONS.spend(network)
        await finding.find_room(self.code, user.pk, network)
        if (
            user.pk
            and settings.RATE_LIMITS
            and await presence.sockets_of(user.pk) >= limits.SOCKETS_FOR_A_GUEST
        ):
            raise limits.TooMany("You have too many tables open. Close a few tabs, then reload this one.")
        site_address = settings.SITE_URL or origin
        self.viewer = Viewer(user.pk, getattr(user, "name", ""), token, site_address, guests.new_visit())
        self.flow = limits.MessageRate()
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
        if self.closed or not (self.viewer and self.table):
            return None
        self.flow.spend()
        if outage.under_way:
            return await self.send_notice(outage.NOTICE)
        try:
            fields = read_object(text_data or bytes_data or "")
            if "seen" in fields:  # a page asking whether the line is alive, and whether it has missed a push
                await (self.send("{}") if fields["seen"] == self.version else self.send_table())
                return None
            self.notice = ""
            turn, text = read_move(fields)
            await store.change(
                self.code, partial(moves.move_by_guest, guest=self.viewer.guest, turn=turn, text=text)
            )
        except Refused as refusal:
            self.table = max(await store.read(self.code), self.table, key=lambda table: table.version)
            await self.send_notice(str(refusal))

    async def send_notice(self, notice: str) -> None:
        self.notice, self.notice_until = notice, time() + NOTICE_LASTS
        await self.send_table()

    async def show(self, table: Table) -> None:
        if table.version > self.version:
            self.table = table
            await self.send_table()

    async def send_table(self) -> None:
        if self.viewer and self.table and not self.closed:
            notice = self.notice if time() < self.notice_until else ""
            await self.send(render_table(self.table, self.viewer, notice))

    async def refuse_and_close(self, code: int, reason: str) -> None:
        self.closed = True
        await self.send(msgspec.json.encode({"refused": reason}).decode())
        await self.close(code)


def unless_down(application: Any) -> Any:
    """Goes outside the middleware that looks a socket's guest up. A page that is turned away tries again."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        try:
            if not outage.under_way:
                await application(scope, receive, send)
                return
        except outage.ERRORS as error:
            outage.begin(error)
        await send({"type": "websocket.close"})

    return guarded


def read_object(message: str | bytes) -> dict[str, object]:
    if len(message) > limits.LONGEST_MESSAGE:
        raise Refused(f"That message is too long: {limits.LONGEST_MESSAGE} characters at most.")
    try:
        return msgspec.json.decode(message, type=dict[str, object])
    except (ValueError, RecursionError):
        raise Refused("That message could not be read: it must be a JSON object.") from None
