"""Uploaded pictures. Each is drawn again, so that only its pixels reach a reader."""

from hashlib import sha256
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from play.words import _

MOST_BYTES = 5 * 1024 * 1024
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 1400
NAME = r"[0-9a-f]{16}-\d+x\d+\.webp"


def redraw(file: IO[bytes]) -> tuple[str, bytes]:
    """The picture's new name and content."""
    data, output = file.read(MOST_BYTES + 1), BytesIO()
    if len(data) > MOST_BYTES:
        raise ValidationError(_("A picture can be 5 MB at most."))
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG", "GIF", "WEBP"]) as original:
            if original.width * original.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(_("A picture can have 50 million pixels at most.")) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("That is not a whole JPEG, PNG, GIF or WebP picture.")) from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(output, "WEBP", quality=82)
    return (
        f"{sha256(output.getvalue()).hexdigest()[:16]}-{image.width}x{image.height}.webp",
        output.getvalue(),
    )


def keep(name: str, content: bytes) -> None:
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(content))
