"""Daphne's sockets, compressed, and with less work for each message."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from autobahn.websocket import protocol
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

# A push is mostly the one before it, so the window must hold one: 16 KB. zlib's defaults would take 256 KB a
# socket, where these take 80 KB, and a push is 4% larger.
WINDOW_BITS, MEMORY_LEVEL = 14, 4
TOO_SHORT_TO_COMPRESS = 64  # characters
TEXT, COMPRESSED = 1, 4  # a frame's opcode, and its reserved bits

# Autobahn pretty-prints each new socket's settings and headers, for a log that is switched off.
vars(protocol)["pformat"] = lambda value: ""


def accept_compression(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_max_window_bits=10 if offer.accept_max_window_bits else 0,  # moves are short
                window_bits=min(offer.request_max_window_bits or WINDOW_BITS, WINDOW_BITS),
                mem_level=MEMORY_LEVEL,
            )
    return None


class QuickSocket(WebSocketProtocol):  # type: ignore[misc]
    @property
    def is_idle(self) -> bool:
        """Whether its application is waiting for a message."""
        return bool(self.application_queue._getters)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # Autobahn's own first colours a line for a log that is switched off

    def handle_reply(self, message: dict[str, Any]) -> None:
        """A message for a crowd comes with `pieces`: a shared head, its reader's own text, a shared tail."""
        if not (text := message.get("text")):
            super().handle_reply(message)
        elif self.state != self.STATE_OPEN:
            return  # it has begun to close, and a push to its room must still reach the others
        elif (deflate := self._perMessageCompress) is None or len(text) <= TOO_SHORT_TO_COMPRESS:
            self.sendFrame(TEXT, text.encode())
        elif "pieces" in message:
            head, own, tail = message["pieces"]
            bits = deflate.server_max_window_bits
            blocks = deflated_alone(head, bits) + stored(own.encode()) + deflated_alone(tail, bits)
            self.sendFrame(TEXT, blocks[:-4], rsv=COMPRESSED)  # RFC 7692 leaves off the last, empty block
            deflate._compressor = None  # it has not seen this message, so it must not refer back past it
        else:
            self.sendMessage(text.encode())

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """Twisted asks the event loop before each write whether a socket has room. It nearly always has."""
        line = self.transport
        if line.connected and not (self.send_queue or line.dataBuffer or line._tempDataLen):
            sent = line.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # an error is for Twisted to meet again
        if data:
            super().sendData(data, sync, chopsize)


@lru_cache(maxsize=32)
def deflated_alone(text: str, window_bits: int) -> bytes:
    """Blocks that refer to nothing before them, so that they fit into any socket's stream."""
    compressor = zlib.compressobj(wbits=-window_bits)
    return compressor.compress(text.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH)


def stored(data: bytes) -> bytes:
    """An uncompressed block, as RFC 1951 lays it out."""
    return struct.pack("<BHH", 0, len(data), len(data) ^ 0xFFFF) + data
