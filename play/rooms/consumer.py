"""A room's socket: it takes moves in, and pushes tables out."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from time import monotonic, perf_counter
from typing import Any, NoReturn
from uuid import uuid4

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import path, re_path

from play.common import address, admission, languages, limits, metrics, outage
from play.common.languages import speaking
from play.common.refused import Refused
from play.guests import identity, sessions
from play.rooms import finding, lessons
from play.rooms.drawing.old_pages import reloading_tag, with_last_child
from play.rooms.drawing.reactions import in_readers_language
from play.rooms.drawing.spectators import is_spectator, render_for_spectator, render_screen
from play.rooms.drawing.table import TablePage, Trimmings, Viewer, render_way_back
from play.rooms.forms import read_move
from play.tables import broadcast, moves, presence, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Table
from play.words import _, translate

NOTICE_LASTS = 4  # seconds, so that a rival's move doesn't wipe it before it is read
HEARTBEAT = 3.4  # seconds. With one more for `broadcast.beat` to come round, it is within a page's five


class TableSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # tables arrive from `broadcast`, so a socket needs no channel of its own
    viewer: Viewer | None = None
    table: Table | None = None
    trimmings: Trimmings | None = None
    closed = False
    language = settings.LANGUAGE_CODE
    wants_events = wants_heartbeats = False
    last_sent = 0.0
    reading = False  # its page is about the last game, and is sent only the way back to the table
    on_screen = False  # its page is a television's, which is nobody's, whatever its cookie
    first_version = 0
    reloading_tag = ""
    notice, notice_until = "", 0.0

    @property
    def version(self) -> int:
        return self.table.version if self.table else 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own makes a task for each message, to listen to a channel as well."""
        self.scope, self.next_message, self.base_send = scope, receive, send
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        except Exception:  # or its guest would stay present for ever
            await self.disconnect(1011)
            raise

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
        handshake = ASGIRequest({**scope, "method": "GET"}, BytesIO())
        self.code, self.id = scope["url_route"]["kwargs"]["code"].upper(), uuid4().hex
        is_ours = address.is_ours(handshake.headers.get("Origin", ""), handshake.headers.get("Host", ""))
        if outage.under_way or not is_ours:  # a page that is turned away in an outage tries again
            await self.close()
            return
        async with admission.turn(self.next_message):
            await self.let_in(handshake)

    async def let_in(self, handshake: ASGIRequest) -> None:
        self.on_screen = "screen" in handshake.GET
        user = None if self.on_screen else await sessions.user_at(handshake)
        guest, name = (user.pk, user.name) if user else (None, "")
        await self.accept()
        self.language = languages.of_viewer(handshake)
        self.wants_events, self.reading = "events" in handshake.GET, "reading" in handshake.GET
        self.wants_heartbeats, self.reloading_tag = "heartbeats" in handshake.GET, reloading_tag(handshake)
        await self.check_limits(guest, limits.network_of(handshake))
        token = handshake.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        site = settings.SITE_URL or handshake.headers["Origin"]
        taught = lessons.taught(handshake) if "lessons" in handshake.GET else None
        self.viewer = Viewer(guest, name, token, site, identity.new_visit(), taught)
        self.message_rate = limits.MessageRate()
        broadcast.watch(self.code, self)
        if guest and not ("hidden" in handshake.GET and (await store.read(self.code)).over_days):
            await self.show(await presence.arrive(self.code, guest, self.id, self.reading))
        else:
            await self.show(await store.read(self.code))

    async def check_limits(self, guest: int | None, network: str) -> None:
        table = store.known.get(self.code)
        if table is None or table.seat_of(guest) is None:
            table = await finding.find_room(self.code, guest, network)
        seated = table.seat_of(guest) is not None
        # After a restart a whole school connects at once. Seats are limited already, as they are taken.
        await limits.CONNECTIONS.spend(f"guest {guest}" if seated else network)
        if guest and settings.RATE_LIMITS and await presence.sockets_of(guest) >= limits.SOCKETS_FOR_A_GUEST:
            raise limits.TooMany(_("You have too many tables open. Close a few tabs, then reload this one."))

    async def websocket_disconnect(self, message: Any) -> NoReturn:
        """Channels' own would also close the database connection that every table shares."""
        await self.disconnect(message["code"])
        raise StopConsumer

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
            elif "hidden" in fields:
                await self.note_hidden(self.viewer.guest, bool(fields["hidden"]))
            else:
                await self.move(self.viewer.guest, *read_move(fields))
        except Refused as refusal:
            self.table = max(await store.read(self.code), self.table, key=lambda table: table.version)
            await self.send_notice(str(refusal))
        if isinstance(tap := fields.get("tap"), int):  # a page that keeps each move until it hears this
            await self.send(f'{{"answered":{tap:d}}}')

    async def note_hidden(self, guest: int | None, hidden: bool) -> None:
        """A tab in the background counts as away, where that costs its player nothing."""
        if guest and hidden and self.table and self.table.over_days:
            await presence.depart(self.code, guest, self.id)
        elif guest and self.id not in presence.sockets:
            await presence.arrive(self.code, guest, self.id, self.reading)

    async def move(self, guest: int | None, turn: str, text: str) -> None:
        self.notice, shown, began = "", self.version, perf_counter()
        step = partial(moves.move_by_guest, guest=guest, turn=turn, text=text)
        await self.show(await store.change(self.code, step, store.commit_by_writer))
        metrics.MOVE_DELAY.observe(perf_counter() - began)
        if self.version == shown:  # a repeat changes nothing, and is still answered
            await self.send_table()

    async def send_notice(self, notice: str) -> None:
        self.notice, self.notice_until = notice, monotonic() + NOTICE_LASTS
        await self.send_table()

    async def show(self, table: Table) -> None:
        if table.version <= self.version or self.closed or not self.viewer:
            return
        made_private = table.policy.private and self.table and not self.table.policy.private
        self.table, self.first_version = table, self.first_version or table.version
        if made_private or self.first_version <= table.reconnect_after.get(self.viewer.guest or 0, 0):
            # The room is now private, or its guest was signed out or renamed. So its cookie is read again.
            self.closed = True
            await self.close(1000)
        else:
            await self.send_table()

    async def send_table(self) -> None:
        if self.viewer and self.table and not self.closed:
            self.last_sent = monotonic()
            with speaking(self.language):
                html = self.as_html(self.table, self.viewer)
            await self.send(with_last_child(html, self.reloading_tag) if self.reloading_tag else html)

    def as_html(self, table: Table, viewer: Viewer) -> str:
        notice = self.notice if self.notice and monotonic() < self.notice_until else ""
        if self.on_screen:
            return render_screen(table, viewer.site_address)
        if self.reading:
            return render_way_back(table, viewer.guest)
        if not notice and is_spectator(table, viewer.guest):
            return render_for_spectator(table, viewer)
        page = TablePage(table, viewer, notice, self.trimmings)
        self.trimmings = page.trimmings
        return page.html()

    async def beat(self) -> None:
        if self.wants_heartbeats and monotonic() - self.last_sent > HEARTBEAT and not self.closed:
            self.last_sent = monotonic()
            await self.send('{"alive":true}')

    async def show_event(self, event: broadcast.Event) -> None:
        if self.wants_events and not self.closed:
            with speaking(self.language):
                event = in_readers_language(event)
            await self.send(msgspec.json.encode({"event": event}).decode())

    async def refuse_and_close(self, code: int, reason: str) -> None:
        self.closed = True
        with speaking(self.language):
            refusal = {"refused": translate(reason)}
        await self.send(msgspec.json.encode(refusal).decode())
        await self.close(code)


def read_object(message: str | bytes) -> dict[str, object]:
    if len(message) > limits.LONGEST_MESSAGE:
        raise Refused(
            _("That message is too long: %(most)d characters at most.", most=limits.LONGEST_MESSAGE)
        )
    try:
        return msgspec.json.decode(message, type=dict[str, object])
    except (ValueError, RecursionError):
        raise Refused(_("That message could not be read: it must be a JSON object.")) from None


urlpatterns: list[Any] = [
    path("ws/room/<slug:code>/", TableSocket.as_asgi(), name="room"),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
