"""Makes a picture small without holding all of it, which at 48 megapixels takes 195 MB for each copy."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import IO

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile

from play.words import _
from rules.editing.pictures import colours, heic, png

MOST_MEMORY = 153_000_000  # bytes, for decoding
STRIP_PIXELS = 500_000
LONGEST_ORIGINAL = 65_535  # pixels. A strip is never less than a few whole rows


def shrink(original: ImageFile, file: IO[bytes], longest: int) -> Image.Image:
    if max(original.size) > LONGEST_ORIGINAL:
        raise ValidationError(_("A picture can be %(most)d pixels long at most.", most=LONGEST_ORIGINAL))
    scale = min(1, longest / max(original.size))
    size = max(1, round(original.width * scale)), max(1, round(original.height * scale))
    if original.format == "HEIF":
        check_memory(original, heic.bytes_for_a_pixel(original))
        return heic.read(original, file, size)
    check_memory(original, bytes_for_a_pixel(original))
    original.draft(None, size)  # a JPEG can be decoded at a half, a quarter or an eighth of its size
    height = ceil(STRIP_PIXELS / original.width)
    strips = png.strips(original, file, height) if png.can_stream(original) else cut(original, height)
    return join(strips, original.height, size)


def bytes_for_a_pixel(original: Image.Image) -> float:
    """The memory that decoding takes."""
    if isinstance(original, JpegImageFile):
        if not original.info.get("progressive"):
            return 0
        samples = [across * down for _id, across, down, _table in original.layer]
        return 2 * sum(samples) / max(1, *samples)  # each sample is held until the last pass
    if png.can_stream(original):
        return 0
    if original.format == "WEBP":
        return 16  # libwebp and Pillow each hold two copies
    return {"1": 1, "L": 1, "P": 1, "I;16": 2}.get(original.mode, 5)


def check_memory(original: Image.Image, bytes_each: float) -> None:
    if original.width * original.height * bytes_each > MOST_MEMORY:
        raise ValidationError(
            _(
                "A picture of this kind can have %(most)d million pixels at most. "
                "Make it smaller, or save it as an ordinary JPEG.",
                most=int(MOST_MEMORY / bytes_each / 1_000_000),
            )
        )


def cut(image: Image.Image, height: int) -> Iterator[Image.Image]:
    for top in range(0, image.height, height):
        yield image.crop((0, top, image.width, min(top + height, image.height)))


def join(strips: Iterator[Image.Image], height: int, size: tuple[int, int]) -> Image.Image:
    """Narrows each strip as it comes, and then shortens the whole."""
    narrow, top = None, 0
    for strip in map(colours.to_eight_bits, strips):
        narrow = narrow or Image.new(strip.mode, (size[0], height))
        narrow.paste(strip.resize((size[0], strip.height), Image.Resampling.LANCZOS), (0, top))
        top += strip.height
    if narrow is None or top != height:
        raise EOFError
    return narrow.resize(size, Image.Resampling.LANCZOS)


def upright(image: Image.Image, original: Image.Image) -> Image.Image:
    """Turns the image as the original's EXIF asks. Damaged EXIF is passed over, as browsers do."""
    with suppress(SyntaxError, ValueError, OSError):
        # A PNG's own method would decode the whole picture, to look for EXIF after it.
        turn = Image.Image.getexif(original).get(ExifTags.Base.Orientation)
        image.info = {}
        image.getexif()[ExifTags.Base.Orientation] = turn
        return ImageOps.exif_transpose(image)
    return image
