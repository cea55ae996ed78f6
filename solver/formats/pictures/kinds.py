"""Which files are pictures, and how large they may be."""

from typing import Literal, TypeGuard

from solver.language import gettext

Kind = Literal["JPEG", "PNG", "WEBP", "HEIF", "PDF"]

MAX_PICTURE_MEGABYTES = 40
MAX_PICTURE_BYTES = MAX_PICTURE_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 65
MAX_JPEG_MEGAPIXELS = 210
"""An ordinary JPEG can be decoded at an eighth of its size."""
MAX_PAGES = 300
PAGES_SEARCHED = 6
"""Unless a page is named."""

_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def is_picture(source: str | bytes) -> TypeGuard[bytes]:
    return not isinstance(source, str) and kind_of(source) is not None


def kind_of(data: bytes) -> Kind | None:
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"\x89PNG"):
        return "PNG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WEBP"
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        return "HEIF"
    if data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"%PDF-"):
        return "PDF"
    return None


def too_many_bytes() -> str:
    message = gettext("That is too big: the limit for a picture or a PDF is {most} MB.")
    return message.format(most=MAX_PICTURE_MEGABYTES)
