"""A picture's colours, as the sRGB that a browser assumes of a picture with no profile."""

import struct
from contextlib import suppress
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from PIL import Image, ImageCms, ImageMath

from play.words import _

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
SCREEN_GAMMA = 2.2
# A HEIC may name its colours by the numbers of ITU-T H.273, and carry no profile.
HDR_CURVES = (16, 18)
PRIMARIES = {  # red, green and blue as XYZ under D50, which is how a profile holds them
    9: ((0.6735, 0.2790, -0.0019), (0.1657, 0.6753, 0.0300), (0.1250, 0.0456, 0.7968)),  # BT.2020
    12: ((0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)),  # Display P3
}


def to_eight_bits(image: Image.Image) -> Image.Image:
    """The same colours, in a mode that can be resized."""
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        wide = image.convert("I")
        grey = wide.point(lambda value: value / 257 + 0.5).convert("L")
        if (clear := image.info.get("transparency")) is not None:
            alpha = ImageMath.lambda_eval(lambda given: (given["wide"] != clear) * 255, wide=wide)
            grey.putalpha(alpha.convert("L"))
        return grey
    if image.mode == "CMYK":
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return image.convert(f"{mode}A" if image.has_transparency_data else mode)


def to_srgb(image: Image.Image, info: dict[Any, Any]) -> Image.Image:
    alpha = image.getchannel("A") if image.mode.endswith("A") else None
    image = apply_profile(image.convert(image.mode.removesuffix("A")), info)
    if alpha:
        image.putalpha(alpha)
    image.info = {}
    return image


def apply_profile(image: Image.Image, info: dict[Any, Any]) -> Image.Image:
    if profile := info.get("icc_profile") or named_profile(info.get("nclx_profile", {})):
        with suppress(ImageCms.PyCMSError):  # a broken profile is passed over, as browsers do
            return ImageCms.profileToProfile(image, BytesIO(profile), SRGB, outputMode="RGB") or image
    image = image.convert("RGB")
    if info.get("gamma") and "srgb" not in info:  # a PNG's
        power = 1 / (info["gamma"] * SCREEN_GAMMA)
        return image.point(lambda value: round(255 * (value / 255) ** power))
    return image


def named_profile(names: dict[str, Any]) -> bytes:
    """Pillow can make no RGB profile but sRGB, so this is sRGB's with other primaries."""
    if names.get("transfer_characteristics") in HDR_CURVES:
        raise ValidationError(_("An HDR picture would lose its colours here. Save it as a JPEG first."))
    if not (primaries := PRIMARIES.get(names.get("color_primaries", 0))):
        return b""
    profile = bytearray(SRGB.tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        (place,) = struct.unpack_from(">I", profile, profile.index(tag) + len(tag))
        struct.pack_into(">4s4x3i", profile, place, b"XYZ ", *(round(value * 65536) for value in xyz))
    return bytes(profile)
