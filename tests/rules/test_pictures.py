"""An uploaded picture looks as it did, or is refused with the reason."""

import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageChops, PngImagePlugin

from benchmarks.servers import ROOT
from rules.editing.pictures import heic, png, redraw

INPUTS = Path(__file__).with_name("inputs")
STORED, SHOWN = (200, 60, 60), (219, 37, 48)  # in Display P3, and the same colour in sRGB
P3 = Image.open(INPUTS / "display-p3.jpg").info["icc_profile"]
PHOTO = (8064, 6048)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain(mode, colour, kind, **options):
    return saved(Image.new(mode, (32, 32), colour), kind, **options)


def given(name):
    return (INPUTS / name).read_bytes()


def shown(content):
    return Image.open(BytesIO(redraw(BytesIO(content))[1])).convert("RGBA")


def near(colour):
    return pytest.approx((*colour, 255)[:4], abs=5)


def profile(space, connection, tag, content):
    """The least that makes an ICC profile: a header, and one tag."""
    header = struct.pack(">I4xI4s4s4s12x4s", 144 + len(content), 2 << 24, b"prtr", space, connection, b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, tag, 144, len(content)) + content


LINEAR_GREY = profile(b"GRAY", b"XYZ ", b"kTRC", b"curv" + bytes(8))
IDENTITY, RAMP = struct.pack(">9i", *[65536, 0, 0, 0] * 2, 65536), bytes(range(256))
GREY, BLACK = bytes([128, 128, 128]), bytes([0, 128, 128])  # in Lab
GREY_INKS = profile(
    *(b"CMYK", b"Lab ", b"A2B0"),
    b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + IDENTITY + RAMP * 4 + GREY * 15 + BLACK + RAMP * 3,
)


def png_of(size, depth, colour_type, rows):
    def chunk(kind, content):
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    head = chunk(b"IHDR", struct.pack(">IIBB3x", *size, depth, colour_type))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def with_gamma(gamma):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", round(gamma * 100_000)))
    return plain("L", 128, "PNG", pnginfo=chunks)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


COLOURS = {
    "16-bit grey": (given("grey16.png"), (128, 128, 128)),
    "Display P3": (given("display-p3.jpg"), SHOWN),
    "P3 and see-through": (plain("RGBA", (*STORED, 128), "PNG", icc_profile=P3), (*SHOWN, 128)),
    "P3 in a WebP": (plain("RGB", STORED, "WEBP", icc_profile=P3, lossless=True), SHOWN),
    "16-bit colour": (png_of((2, 2), 16, 2, (b"\0" + b"\xc8\x01\x3c\xff\x3c\x00" * 2) * 2), STORED),
    "CMYK": (plain("CMYK", (0, 255, 255, 0), "JPEG"), (255, 0, 0)),
    "CMYK with a profile": (plain("CMYK", (0, 255, 255, 0), "JPEG", icc_profile=GREY_INKS), (119,) * 3),
    "grey with a profile": (plain("L", 128, "JPEG", icc_profile=LINEAR_GREY), (188,) * 3),
    "linear gamma": (with_gamma(1), (186,) * 3),
    "usual gamma": (with_gamma(1 / 2.2), (128,) * 3),
    "a broken profile": (plain("RGB", STORED, "JPEG", icc_profile=P3[:200]), STORED),
    "another mode's profile": (plain("RGB", STORED, "JPEG", icc_profile=LINEAR_GREY), STORED),
    "broken EXIF": (plain("RGB", STORED, "PNG", exif=b"Exif\0\0nonsense"), STORED),
    "MPO": (plain("RGB", STORED, "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]), STORED),
    "black and white": (plain("1", 1, "PNG"), (255,) * 3),
}


@pytest.mark.parametrize("name", COLOURS)
def test_colours_look_as_they_did(name):
    content, colour = COLOURS[name]
    assert shown(content).getpixel((1, 1)) == near(colour)


@pytest.mark.parametrize(
    ("mode", "kind", "clear", "solid"),
    [
        ("P", "PNG", 0, STORED),
        ("P", "GIF", 0, STORED),
        ("RGB", "PNG", (0, 0, 0), STORED),
        ("L", "PNG", 0, 99),
        ("I;16", "PNG", 0, 30_000),
    ],
)
def test_a_transparent_colour_stays_transparent(mode, kind, clear, solid):
    image = Image.new(mode, (2, 1), "black" if mode == "P" else clear)
    image.putpixel((1, 0), solid)
    assert shown(saved(image, kind, transparency=clear)).getchannel("A").tobytes() == bytes([0, 255])


def assert_upright(image, colour):
    """The original lay on its side, with its top left quarter black."""
    assert image.width < image.height
    assert image.getpixel((image.width - 9, 9)) == near((0, 0, 0))
    assert image.getpixel((9, 9)) == near(colour)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_taken_sideways_is_turned(kind):
    image = Image.new("RGB", (128, 96), STORED)
    image.paste("black", (0, 0, 64, 48))
    assert_upright(shown(saved(image, kind, exif=turned(6))), STORED)


@pytest.mark.parametrize("large", [0, heic.LARGE], ids=["by planes", "whole"])
def test_a_phones_heic_is_upright_and_in_its_colours(monkeypatch, large):
    monkeypatch.setattr(heic, "LARGE", large)
    assert_upright(shown(given("phone.heic")), SHOWN)
    assert shown(given("named-p3-video-range.heic")).getpixel((110, 80)) == near(SHOWN)


@pytest.mark.parametrize(
    ("depth", "colour_type", "bytes_each"), [(8, 2, 3), (8, 6, 4), (16, 2, 6), (16, 6, 8), (16, 4, 4)]
)
def test_a_png_in_strips_is_the_png_that_pillow_reads(depth, colour_type, bytes_each):
    chance = random.Random(1)
    rows = b"".join(bytes([chance.randrange(5)]) + chance.randbytes(9 * bytes_each) for _ in range(40))
    content = png_of((9, 40), depth, colour_type, rows)
    whole = Image.open(BytesIO(content))
    strips = png.strips(Image.open(file := BytesIO(content)), file, 7)
    assert b"".join(strip.convert(whole.mode).tobytes() for strip in strips) == whole.tobytes()


def test_strips_leave_no_seams():
    image = Image.linear_gradient("L").resize((2900, 1300)).convert("RGB")
    expected = image.resize((1400, 628), Image.Resampling.LANCZOS)
    difference = ImageChops.difference(shown(saved(image, "PNG")).convert("RGB"), expected)
    assert difference.convert("L").getextrema()[1] <= 4


def claiming(size, content):
    """A JPEG whose header gives another size."""
    return content.replace(struct.pack(">BHH", 8, 32, 32), struct.pack(">BHH", 8, *size), 1)


REFUSALS = {
    "too many pixels": (png_of((8000, 8000), 8, 2, b""), "50 million pixels"),
    "a thread": (png_of((1, 100_000), 8, 2, b""), "65535 pixels long"),
    "costly to decode": (
        claiming(PHOTO, plain("RGB", STORED, "JPEG", progressive=True, subsampling=0)),
        "25 million pixels at most. Make it smaller",
    ),
    "HDR": (given("hdr.heic"), "Save it as a JPEG"),
    "half a HEIC": (given("phone.heic")[:-60], "not a whole"),
    "half a large HEIC": (given("phone-48-megapixels.heic")[:9000], "not a whole"),
    "half a PNG": (png_of((2, 2), 8, 2, bytes(7)), "not a whole"),
    "nothing": (b"", "not a whole"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_says_why(name):
    content, reason = REFUSALS[name]
    with pytest.raises(ValidationError, match=reason):
        redraw(BytesIO(content))


def test_a_damaged_picture_is_drawn_or_refused():
    chance, outcomes = random.Random(1), set()
    for content in [given("phone.heic"), *(content for content, _ in COLOURS.values())] * 12:
        damaged = bytearray(content)
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            outcomes.add(type(redraw(BytesIO(damaged))))
        except ValidationError:
            outcomes.add(ValidationError)
    assert outcomes == {tuple, ValidationError}


# Linux keeps a process's highest use of memory as VmHWM.
MEASURE = """
import re, sys
from rules.editing.pictures import redraw
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
before = peak()
print(redraw(open(sys.argv[1], "rb"))[0], peak() - before)
"""
LARGE_PHOTOS = {
    "JPEG": lambda: saved(Image.new("RGB", PHOTO, STORED), "JPEG", icc_profile=P3, exif=turned(6)),
    "HEIC": lambda: given("phone-48-megapixels.heic"),
    "PNG": lambda: saved(Image.new("RGBA", PHOTO, STORED), "PNG", exif=turned(6)),
    "progressive": lambda: saved(Image.new("RGB", PHOTO, STORED), "JPEG", progressive=True, exif=turned(6)),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "kind",
    ["JPEG", *(pytest.param(kind, marks=pytest.mark.drill) for kind in ("HEIC", "PNG", "progressive"))],
)
def test_48_megapixels_take_under_200_mb(kind, tmp_path):
    (tmp_path / "photo").write_bytes(LARGE_PHOTOS[kind]())
    name, used = subprocess.check_output(
        [sys.executable, "-c", MEASURE, tmp_path / "photo"], cwd=ROOT
    ).split()
    assert name.endswith(b"-1050x1400.webp")
    assert int(used) < 200_000_000
