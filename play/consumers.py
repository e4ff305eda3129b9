"""A room's socket: it takes moves in, and pushes tables out."""

from collections.abc import Mapping
from functools import partial
from io import BytesIO
from time import time
from typing import Any
from uuid import uuid4

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from play.forms import read_move
from play.people import guests
from play.rendering.language import speaking
from play.rendering.table import Viewer, render_table, render_way_back
from play.runtime import address, limits, outage
from play.tables import broadcast, moves, presence, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Refused, Table
from play.views import finding
from play.words import _, translate

NOTICE_LASTS = 4  # seconds, so that a rival's move doesn't wipe it before it is read


class TableSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # tables arrive from `broadcast`, so a socket needs no channel of its own
    viewer: Viewer | None = None
    table: Table | None = None
    closed = False
    language = settings.LANGUAGE_CODE
    wants_events = False
    reading = False  # a replay's socket, which is sent only the way back to the table
    notice, notice_until = "", 0.0

    @property
    def version(self) -> int:
        return self.table.version if self.table else 0

    async def dispatch(self, message: Mapping[str, Any]) -> None:
        """Channels' own waits for the database thread first, so one slow query would stall every socket."""
        try:
            await getattr(self, get_handler_name(dict(message)))(message)
        except NoSuchRoom:
            await self.refuse_and_close(4404, _("This room has closed."))
        except limits.TooMany as refusal:
            await self.refuse_and_close(4429, str(refusal))
        except outage.ERRORS as error:
            outage.begin(error)
            await (self.send_notice(outage.NOTICE) if self.table else self.close())

    async def connect(self) -> None:
        scope: Mapping[str, Any] = self.scope
        request = ASGIRequest(
            {**scope, "method": "GET"}, BytesIO()
        )  # the handshake, as Django reads requests
        origin, user = request.headers.get("Origin", ""), scope["user"]
        self.code, self.id = scope["url_route"]["kwargs"]["code"].upper(), uuid4().hex
        if not address.is_ours(origin, request.headers.get("Host", "")):
            return await self.close()
        await self.accept()
        self.language = translation.get_language_from_request(request)
        self.wants_events, self.reading = "events" in request.GET, "reading" in request.GET
        await self.check_limits(user.pk, limits.network_of(request))
        token, site_address = request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""), settings.SITE_URL or origin
        self.viewer = Viewer(user.pk, getattr(user, "name", ""), token, site_address, guests.new_visit())
        self.message_rate = limits.MessageRate()
        broadcast.watch(self.code, self)
        if not user.pk:
            return await self.show(await store.read(self.code))
        await self.show(await presence.arrive(self.code, user.pk, self.id, self.reading))
        return None

    async def check_limits(self, guest: int | None, network: str) -> None:
        await limits.CONNECTIONS.spend(network)
        await finding.find_room(self.code, guest, network)
        if guest and settings.RATE_LIMITS and await presence.sockets_of(guest) >= limits.SOCKETS_FOR_A_GUEST:
            raise limits.TooMany(_("You have too many tables open. Close a few tabs, then reload this one."))

    async def disconnect(self, code: int) -> None:
        if self.viewer:
            broadcast.unwatch(self.code, self)
            if self.viewer.guest:
                await presence.depart(self.code, self.viewer.guest, self.id)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed or not (self.viewer and self.table):
            return
        self.message_rate.spend()
        if outage.under_way:
            await self.send_notice(outage.NOTICE)
            return
        fields: dict[str, object] = {}
        try:
            fields = read_object(text_data or bytes_data or "")
            if "seen" in fields:  # a page asking whether the line is alive, and whether it has missed a push
                await (self.send("{}") if fields["seen"] == self.version else self.send_table())
            else:
                await self.move(self.viewer.guest, *read_move(fields))
        except Refused as refusal:
            self.table = max(await store.read(self.code), self.table, key=lambda table: table.version)
            await self.send_notice(str(refusal))
        if isinstance(tap := fields.get("tap"), int):  # a page that keeps each move until it hears this
            await self.send(f'{{"answered":{tap:d}}}')

    async def move(self, guest: int | None, turn: str, text: str) -> None:
        self.notice, shown = "", self.version
        step = partial(moves.move_by_guest, guest=guest, turn=turn, text=text)
        await self.show(await store.change(self.code, step))
        if self.version == shown:  # a repeat changes nothing, and is still answered
            await self.send_table()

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
            with speaking(self.language):
                if self.reading:
                    html = render_way_back(self.table, self.viewer.guest)
                else:
                    html = render_table(self.table, self.viewer, notice)
            await self.send(html)

    async def show_event(self, event: broadcast.Event) -> None:
        if "reconnect" in event:  # a device was signed out, so each of the guest's must show its cookie
            if self.viewer and self.viewer.guest == event["reconnect"] and not self.closed:
                self.closed = True
                await self.close(1000)
        elif self.wants_events and not self.closed:
            await self.send(msgspec.json.encode({"event": event}).decode())

    async def refuse_and_close(self, code: int, reason: str) -> None:
        self.closed = True
        with speaking(self.language):
            refusal = {"refused": translate(reason)}
        await self.send(msgspec.json.encode(refusal).decode())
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
        raise Refused(
            _("That message is too long: %(most)d characters at most.", most=limits.LONGEST_MESSAGE)
        )
    try:
        return msgspec.json.decode(message, type=dict[str, object])
    except (ValueError, RecursionError):
        raise Refused(_("That message could not be read: it must be a JSON object.")) from None
