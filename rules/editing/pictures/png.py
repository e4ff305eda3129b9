"""Reads a PNG a few rows at a time. Pillow can only read all of one."""

import struct
import zlib
from collections.abc import Iterator
from io import SEEK_CUR
from typing import IO

from PIL import Image
from PIL.ImageFile import ImageFile

SIGNATURE_BYTES, CHECKSUM_BYTES = 8, 4
NO_FILTER = b"\0"


def can_stream(original: Image.Image) -> bool:
    """Pillow holds the other modes in a byte or two for each pixel, so they can be read whole."""
    return (
        original.format == "PNG"
        and original.mode in ("LA", "RGB", "RGBA")
        and not original.info.get("interlace")
    )


def strips(original: ImageFile, file: IO[bytes], height: int) -> Iterator[Image.Image]:
    """Each row is a filter's number, then its bytes as differences from those to the left and above."""
    mode, _, depth = str(original.tile[0].args).partition(";")
    step = 2 if depth else 1  # of 16 bits, only the high byte is kept. It never depends on a low one
    above = bytes(original.width * len(mode))
    row_bytes = 1 + len(above) * step
    packed, unpacker = b"".join(pixel_chunks(file)), zlib.decompressobj()
    for top in range(0, original.height, height):
        count = min(height, original.height - top)
        data, packed = unpacker.decompress(packed, count * row_bytes), unpacker.unconsumed_tail
        if len(data) < count * row_bytes:
            raise EOFError
        rows = (
            data[at : at + 1] + data[at + 1 : at + row_bytes : step] for at in range(0, len(data), row_bytes)
        )
        # With the last row of the strip above put first, Pillow can undo the filters.
        stream = zlib.compress(b"".join([NO_FILTER, above, *rows]), level=0)
        strip = Image.frombytes(mode, (original.width, count + 1), stream, "zip", mode)
        above = strip.crop((0, count, strip.width, count + 1)).tobytes()
        if clear := original.info.get("transparency"):
            strip.info["transparency"] = tuple(value >> 8 if depth else value for value in clear)
        yield strip.crop((0, 1, strip.width, count + 1))


def pixel_chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(SIGNATURE_BYTES)
    while head := file.read(8):
        length, kind = struct.unpack(">I4s", head)
        if kind == b"IEND":
            return
        content = file.read(length)
        file.seek(CHECKSUM_BYTES, SEEK_CUR)
        if kind == b"IDAT":
            yield content
