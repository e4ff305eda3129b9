"""Uploaded pictures. Each is drawn again, so that only its pixels reach a reader."""

import struct
import zlib
from hashlib import sha256
from io import SEEK_END, BytesIO
from threading import Lock
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from play.words import _
from rules.editing.pictures import colours, heic, shrinking

MEGABYTE = 1024 * 1024
MOST_BYTES = 30 * MEGABYTE
MOST_PIXELS = 51_000_000  # a "50-megapixel" camera makes a few more than 50 million
LONGEST_SIDE = 1400
NAME = r"[0-9a-f]{16}-\d+x\d+\.webp"
TOO_MANY_BYTES = _("A picture can be %(most)d MB at most.", most=MOST_BYTES // MEGABYTE)
DAMAGED = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error, zlib.error)
ONE_AT_A_TIME = Lock()  # so that several uploads need no more memory than one


def redraw(file: IO[bytes]) -> tuple[str, bytes]:
    """The picture's new name and content."""
    if file.seek(0, SEEK_END) > MOST_BYTES:
        raise ValidationError(TOO_MANY_BYTES)
    try:
        with ONE_AT_A_TIME:
            image = read_small(file)
    except Image.DecompressionBombError:
        raise ValidationError(_("A picture can have 50 million pixels at most.")) from None
    except DAMAGED:
        raise ValidationError(_("That is not a whole JPEG, HEIC, PNG, GIF or WebP picture.")) from None
    image.save(output := BytesIO(), "WEBP", quality=82)
    content = output.getvalue()
    return f"{sha256(content).hexdigest()[:16]}-{image.width}x{image.height}.webp", content


def read_small(file: IO[bytes]) -> Image.Image:
    """The picture at the size that it is shown, upright and in sRGB."""
    file.seek(0)
    if heic.is_heif(file.read(12)):
        heic.register()
        file.seek(0)
        file = BytesIO(file.read())  # both of its readers want all of it, and this way they share one copy
        formats = ["HEIF"]
    else:
        formats = ["JPEG", "PNG", "GIF", "WEBP"]
    with Image.open(file, formats=formats) as original:
        if original.width * original.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image = shrinking.shrink(original, file, LONGEST_SIDE)
        return colours.to_srgb(shrinking.upright(image, original), original.info)


def keep(name: str, content: bytes) -> None:
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(content))
