"""Daphne, with the limits that it lacks and a gentler stop. Importing this installs its event loop."""

import asyncio
import gc
import math
import os
import resource
import sys
from collections.abc import Callable, Coroutine
from contextvars import Context
from multiprocessing import active_children
from threading import Timer, current_thread, main_thread
from time import monotonic
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor, twisted_loop
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet.defer import Deferred

from play.common import limits
from site_config.serving.daphne.sockets import CompressedSocket, accept_compression

BACKLOG = 4096  # after a restart every open page connects at once. Twisted's own is 50
MOST_FILES_ON_MACOS = 10240  # macOS says that there is no hard limit, but refuses an unlimited one
RESTARTING = 1012  # a socket's close code
# In seconds.
HANDSHAKE_TIMEOUT = 30
FINISH_WITHIN, EXIT_WITHIN = 3, 4.5


class LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Daphne stores a whole body, of any size, before the application hears of it."""

    received = 0
    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads the form. Twisted would read it too, in several copies and while every table waits.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self.check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        self.check(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.refused:
            super().process()

    def largest_body(self) -> int:
        if not self.channel._path.startswith(b"/admin/"):
            return limits.LARGEST_BODY
        multipart = (self.getHeader(b"Content-Type") or b"").startswith(b"multipart/form-data")
        return limits.LARGEST_EDITORS_UPLOAD if multipart else limits.LARGEST_EDITORS_BODY

    def check(self, size: int) -> None:
        most = self.largest_body()
        if size > most and not self.refused:
            self.refused = True
            reason = f"That request is too large: {most // 1024:,} KB at most.\n"
            if most > limits.LARGEST_BODY:
                reason += "Nothing was saved. Go back, and shorten the text or choose a smaller picture.\n"
            head = f"Content-Type: text/plain\r\nContent-Length: {len(reason)}\r\nConnection: close"
            self.transport.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{reason}".encode())
            # Hanging up on someone who is still sending would lose them the answer.
            reactor.callLater(5, self.transport.loseConnection)


class GentleServer(Server):  # type: ignore[misc]
    """Lets requests and moves finish before it stops. Daphne's `Server` cancels them."""

    ports: tuple[Any, ...] = ()

    def listen_success(self, port: Any) -> None:
        self.ports += (port,)
        super().listen_success(port)

    def kill_all_applications(self) -> Deferred[None]:
        # Python's own exit waits for every thread, and one may be waiting for a locked database.
        last_resort = Timer(EXIT_WITHIN, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        for port in self.ports:
            port.stopListening()
        return Deferred.fromFuture(twisted_loop.create_task(self.finish_what_is_in_flight()))

    async def finish_what_is_in_flight(self) -> None:
        give_up = monotonic() + FINISH_WITHIN
        while True:
            await asyncio.sleep(0.05)  # first, for what has arrived and is still unread
            if not any(map(self.is_busy, self.connections)) or monotonic() > give_up:
                break
        for protocol, details in list(self.connections.items()):
            if application := details.get("application_instance"):
                application.cancel()  # before it hears of the close, so that nobody is marked as away
            if isinstance(protocol, CompressedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=RESTARTING)
        await asyncio.sleep(0.1)  # for the last answers to be written

    def is_busy(self, protocol: object) -> bool:
        application = self.connections[protocol].get("application_instance")
        if application is None or application.done():
            return False
        return not isinstance(protocol, CompressedSocket) or (
            protocol.state == protocol.STATE_OPEN and not protocol.is_idle
        )


def allow_many_files() -> None:
    """Each socket is a file, and a shell's usual limit is 1,024, or 256 on macOS."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(usual, MOST_FILES_ON_MACOS) if most == resource.RLIM_INFINITY else most
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def serve(
    bind: str, port: int, background: Callable[[], Coroutine[Any, Any, None]], ready: Callable[[], None]
) -> bool:
    """Runs until it is stopped. False if it could not listen."""
    tasks: list[object] = []  # the loop itself holds a task only weakly

    def started() -> None:
        server.ws_factory.protocol = CompressedSocket
        server.ws_factory.setProtocolOptions(failByDrop=False)  # so that an oversized message is told why
        server.ws_factory.setProtocolOptions(perMessageCompressionAccept=accept_compression)
        tasks.append(twisted_loop.create_task(background()))
        ready()

    allow_many_files()
    http_protocol.WebRequest = LimitedRequest
    server = GentleServer(
        import_string(settings.ASGI_APPLICATION),
        [f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host=bind, port=port)],
        websocket_handshake_timeout=HANDSHAKE_TIMEOUT,
        websocket_connect_timeout=HANDSHAKE_TIMEOUT,
        websocket_timeout=-1,
        websocket_max_message_size=limits.LARGEST_BODY,
        websocket_max_frame_size=limits.LARGEST_BODY,
        ping_timeout=15,
        # Daphne would cancel a request whose visitor has hung up, before it gives back its connection.
        application_close_timeout=math.inf,
        signal_handlers=current_thread() is main_thread(),  # under `runserver`, that is the reloader's
        ready_callable=started,
    )
    # A garbage collection pauses every table. So they are seldom, and a full one is rare. Briefer, more
    # frequent ones would let the cycles that each request leaves grow old, which costs 50 MB.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 3, 8)
    # A move takes the GIL back after each query and each send, and a thread that is busy with a long page
    # gives it up only after this many seconds. Python's own 0.005 would add up to tenths of a second.
    sys.setswitchinterval(0.0005)
    # Run with no context variables set. Starting up leaves one for each group of URLs, and every socket
    # would inherit them, and copy them all to the database's thread and back on each move.
    Context().run(server.run)
    for worker in active_children():  # or Python would wait for them to finish their queues
        worker.kill()
    return not server.abort_start
