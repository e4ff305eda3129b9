"""Daphne's sockets, compressed, and with less work for each message."""

import asyncio
from collections.abc import Sequence
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol
from zlib_ng import zlib_ng as zlib  # in about the same time, it packs a seventh smaller than Python's

from play.common import limits

LEVEL, MEMORY_LEVEL = 6, 5
WINDOW_BITS = 14  # 16 KB, which holds a push
TOO_SHORT_TO_COMPRESS = 64  # bytes
TOO_MANY_MESSAGES = 4429  # a close code
TEXT, COMPRESSED = 1, 4  # a frame's opcode, and its reserved bits


def accept_compression(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            their_window = 10 if offer.accept_max_window_bits else 0  # in bits. Moves are short
            return PerMessageDeflateOfferAccept(offer, request_max_window_bits=their_window)  # type: ignore[no-untyped-call]
    return None


class CompressedSocket(WebSocketProtocol):  # type: ignore[misc]
    last_compressed = b""

    @property
    def is_idle(self) -> bool:
        """Whether its application is waiting for a message."""
        return bool(self.application_queue._getters)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # skips Autobahn's costly formatting of a debug line

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        """Daphne queues without limit, and nothing reads the queue while the database is stalled."""
        if self.application_queue.qsize() < limits.MOST_UNREAD_MESSAGES:
            super().onMessage(payload, is_binary)
        else:
            self.sendClose(code=TOO_MANY_MESSAGES)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Sends on the loop's next turn. Drawing all of a room's pushes before sending any takes less CPU."""
        asyncio.get_running_loop().call_soon(self.send_reply, message)

    def send_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_CLOSED:  # the page hung up while this reply waited
            return
        if not (text := message.get("text")):
            super().handle_reply(message)
        elif self.state == self.STATE_OPEN:  # or Autobahn would raise
            data = text.encode()
            if self._perMessageCompress is None or len(data) <= TOO_SHORT_TO_COMPRESS:
                self.sendFrame(TEXT, data)
            else:
                self.sendFrame(TEXT, self.compressed(data), rsv=COMPRESSED)

    def compressed(self, data: bytes) -> bytes:
        """Uses the previous push as zlib's dictionary: they are much alike, and the browser still has it.

        A compressor that lasted as long as its socket would hold 80 KB or more, and be slower for it.
        """
        agreed = self._perMessageCompress
        bits = min(agreed.server_max_window_bits, WINDOW_BITS)
        compressor = zlib.compressobj(LEVEL, zlib.DEFLATED, -bits, MEMORY_LEVEL, zdict=self.last_compressed)
        self.last_compressed = b"" if agreed.server_no_context_takeover else data
        return (compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]  # as RFC 7692 trims it

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """Writes at once if nothing is queued. Twisted would first wait a turn of the event loop."""
        transport = self.transport
        if transport.connected and not (self.send_queue or transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            if isinstance(sent, int):  # on an error, Twisted retries and reports it
                data = data[sent:]
        if len(transport.dataBuffer) + transport._tempDataLen > limits.MOST_UNSENT_BYTES:
            transport.abortConnection()  # a page that reads nothing would not read a polite close either
        elif data:
            super().sendData(data, sync, chopsize)
