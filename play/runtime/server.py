"""Daphne, with the limits that it lacks and quicker writes. Importing this installs its event loop."""

import gc
from collections.abc import Callable, Coroutine
from contextvars import Context
from threading import current_thread, main_thread
from typing import Any

from daphne import http_protocol, ws_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor, twisted_loop
from django.conf import settings
from django.utils.module_loading import import_string

from play.runtime import limits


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


class PromptSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Twisted asks the event loop whether a socket has room before each write, and it nearly always has."""

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        line = self.transport
        if line.connected and not (self.send_queue or line.dataBuffer or line._tempDataLen):
            sent = line.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # an error is for Twisted to meet again
        if data:
            super().sendData(data, sync, chopsize)


def serve(
    bind: str, port: int, background: Callable[[], Coroutine[Any, Any, None]], ready: Callable[[], None]
) -> bool:
    """Runs until it is stopped. False if it could not listen."""
    tasks: list[object] = []  # the loop itself holds a task only weakly

    def started() -> None:
        server.ws_factory.protocol = PromptSocket
        server.ws_factory.setProtocolOptions(failByDrop=False)  # so that an oversized message is told why
        tasks.append(twisted_loop.create_task(background(), context=Context()))
        ready()

    http_protocol.WebRequest = LimitedRequest
    server = Server(
        import_string(settings.ASGI_APPLICATION),
        build_endpoint_description_strings(host=bind, port=port),
        websocket_timeout=-1,
        websocket_max_message_size=limits.LARGEST_BODY,
        websocket_max_frame_size=limits.LARGEST_BODY,
        ping_timeout=15,
        signal_handlers=current_thread() is main_thread(),  # under `runserver`, that is the reloader's
        ready_callable=started,
    )
    # A full garbage collection pauses every table. So it skips what start-up made, and runs rarely.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    server.run()
    return not server.abort_start
