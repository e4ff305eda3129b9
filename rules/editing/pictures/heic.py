"""Reads a phone's HEIC.

pi-heif gives only RGB at full size, which at 48 megapixels takes over 200 MB. So for a large photo its
libheif is called directly, for the brightness and the two smaller colour planes that the file holds.
"""

import ctypes
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_void_p
from functools import cache
from importlib import import_module
from typing import IO, Any

from PIL import Image

LARGE = 13_000_000  # pixels
AS_STORED = 99  # libheif's "undefined" colour space and chroma
Y_CB_CR = (0, 1, 2)  # its numbers for the planes
# How much of the brightness is red, and how much blue, by the matrix's number in ITU-T H.273.
BT_601, WEIGHTS = (0.299, 0.114), {1: (0.2126, 0.0722), 9: (0.2627, 0.0593)}


class Outcome(ctypes.Structure):
    _fields_ = [("code", c_int), ("subcode", c_int), ("message", c_char_p)]


class Encoding(ctypes.Structure):
    """The start of libheif's `heif_color_profile_nclx`."""

    _fields_ = [
        ("version", c_uint8),
        ("primaries", c_int),
        ("curve", c_int),
        ("matrix", c_int),
        ("full_range", c_uint8),
    ]


def is_heif(start: bytes) -> bool:
    return start[4:8] == b"ftyp"


@cache
def register() -> None:
    """Only a process that is sent a HEIC loads the decoder."""
    import_module("pi_heif").register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@cache
def libheif() -> ctypes.CDLL:
    library = ctypes.CDLL(import_module("_pi_heif").__file__)  # which is linked to it
    if hasattr(library, "heif_context_alloc"):
        library.heif_context_alloc.restype = library.heif_image_get_plane_readonly.restype = c_void_p
    return library


def by_planes(original: Image.Image) -> bool:
    usual = (original.mode, original.info["bit_depth"], original.info.get("chroma")) == ("RGB", 8, 420)
    return usual and original.width * original.height > LARGE and hasattr(libheif(), "heif_context_alloc")


def bytes_for_a_pixel(original: Image.Image) -> float:
    return 3 if by_planes(original) else 12


def read(original: Image.Image, file: IO[bytes], size: tuple[int, int]) -> Image.Image:
    """The picture at that size. libheif turns it upright."""
    if not by_planes(original):
        return original.resize(size, Image.Resampling.LANCZOS)
    file.seek(0)
    data, library = file.read(), libheif()
    context, handle, image = c_void_p(library.heif_context_alloc()), c_void_p(), c_void_p()
    with ExitStack() as cleanup:
        cleanup.callback(library.heif_context_free, context)
        library.heif_context_set_max_decoding_threads(context, 0)  # each would hold memory of its own
        call("heif_context_read_from_memory_without_copy", context, data, c_size_t(len(data)), None)
        call("heif_context_get_primary_image_handle", context, byref(handle))
        cleanup.callback(library.heif_image_handle_release, handle)
        call("heif_decode_image", handle, byref(image), AS_STORED, AS_STORED, None)
        cleanup.callback(library.heif_image_release, image)
        planes = [read_plane(image, number, size) for number in Y_CB_CR]
        return Image.merge("RGB", planes).convert("RGB", matrix_to_rgb(image))


def call(name: str, *arguments: Any) -> None:
    function = getattr(libheif(), name)
    function.restype = Outcome
    if (outcome := function(*arguments)).code:
        raise ValueError(outcome.message)


def read_plane(image: c_void_p, number: int, size: tuple[int, int]) -> Image.Image:
    library, stride = libheif(), c_int()
    if not (address := library.heif_image_get_plane_readonly(image, number, byref(stride))):
        raise ValueError("A plane is missing.")
    width, height = library.heif_image_get_width(image, number), library.heif_image_get_height(image, number)
    memory: Any = (c_uint8 * (stride.value * height)).from_address(address)
    plane = Image.frombuffer("L", (width, height), memory, "raw", "L", stride.value, 1)
    return plane.resize(size, Image.Resampling.LANCZOS, reducing_gap=2).copy()


def matrix_to_rgb(image: c_void_p) -> tuple[float, ...]:
    """For each of red, green and blue: what to multiply Y, Cb and Cr by, and what to add."""
    encoding = POINTER(Encoding)()
    try:
        call("heif_image_get_nclx_color_profile", image, byref(encoding))
    except ValueError:  # the file doesn't say
        (red, blue), full_range = BT_601, True
    else:
        (red, blue), full_range = WEIGHTS.get(encoding.contents.matrix, BT_601), encoding.contents.full_range
        libheif().heif_nclx_color_profile_free(encoding)
    black, y, colour = (0, 1.0, 1.0) if full_range else (16, 255 / 219, 255 / 224)
    cr, cb, green = 2 * (1 - red) * colour, 2 * (1 - blue) * colour, 1 - red - blue
    rows = ((0, cr), (-cb * blue / green, -cr * red / green), (cb, 0))
    return tuple(value for row in rows for value in (y, *row, -y * black - 128 * sum(row)))
