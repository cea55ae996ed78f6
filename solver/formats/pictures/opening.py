"""From a file to pixels, upright and no larger than is useful. `capped.py` bounds what that may cost."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import ceil, prod
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from solver.engine.puzzle import PuzzleError
from solver.formats.pictures import kinds
from solver.formats.pictures.arrays import Array
from solver.language import gettext

_ENOUGH = 2000
"""Pixels on the longer side. A larger picture is reduced by a whole factor, to no less than this."""
_PDF_SIDE = 3600
_STRIP = 256
_DAMAGE = (OSError, EOFError, SyntaxError, ValueError, RuntimeError, IndexError, struct.error)
"""What the decoders raise."""

# Pillow's own limits would refuse a PNG with a long editing history.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = 2**30


class Page(NamedTuple):
    picture: Array
    number: int = 1
    last: int = 1
    is_drawn: bool = False
    """From a PDF, where even the smallest squares are sharp."""


def open_page(data: bytes, number: int = 1) -> Page:
    """Open one page of a file. Anything but a PDF has only the one."""
    if not (kind := kinds.kind_of(data)):
        raise PuzzleError(gettext("That is not a picture that we read. Use JPEG, PNG, WebP, HEIC or PDF."))
    with _reporting_damage():
        if kind == "PDF":
            return _pdf_page(data, number)
        _check_page(number, 1)
        return Page(_reduced(_decoded_heif(data) if kind == "HEIF" else _decoded(data, kind)))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of tags that we have no use for.
            yield
    except PuzzleError:
        raise
    except _DAMAGE:
        message = gettext("This file is cut off or damaged. Save it again, or take the picture again.")
        raise PuzzleError(message) from None


def _decoded(data: bytes, kind: kinds.Kind) -> Image.Image:
    most = kinds.MAX_JPEG_MEGAPIXELS if kind == "JPEG" else kinds.MAX_MEGAPIXELS
    Image.MAX_IMAGE_PIXELS = most * 500_000  # It refuses twice this.
    try:
        image = Image.open(io.BytesIO(data), formats=[kind])
    except Image.DecompressionBombError:
        raise _too_many_pixels(most) from None
    image.draft("RGB", _smaller(image.size))
    image.load()
    return image


def _decoded_heif(data: bytes) -> Image.Image:
    """Already shrunk, since Pillow's copy of a whole one would more than double the memory."""
    import pillow_heif

    pillow_heif.options.DECODE_THREADS = 1
    heif = pillow_heif.open_heif(data)
    if prod(heif.size) > kinds.MAX_MEGAPIXELS * 1e6:
        raise _too_many_pixels(kinds.MAX_MEGAPIXELS)
    return Image.fromarray(cv2.resize(np.asarray(heif), _smaller(heif.size), interpolation=cv2.INTER_AREA))


def _too_many_pixels(most: int) -> PuzzleError:
    message = gettext("This picture is past the limit of {most} megapixels. Use a smaller copy.")
    return PuzzleError(message.format(most=most))


def _reduced(image: Image.Image) -> Array:
    factor, small = _factor(image.size), Image.new("RGB", _smaller(image.size))
    background = _background(image)
    for top in range(0, image.height, _STRIP * factor):  # In strips, so that there is no second large copy.
        strip = image.crop((0, top, image.width, min(image.height, top + _STRIP * factor)))
        small.paste(_opaque(strip, background).reduce(factor), (0, top // factor))
    with suppress(*_DAMAGE):  # A damaged tag costs nothing: the numbers show which way is up.
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(small, in_place=True)
    return np.asarray(small)


def _factor(size: tuple[int, int]) -> int:
    """The factor by which to shrink a picture. A long screenshot keeps its width."""
    return max(1, min(max(size), 2 * min(size)) // _ENOUGH, max(size) // (4 * _ENOUGH))


def _smaller(size: tuple[int, int]) -> tuple[int, int]:
    return ceil(size[0] / _factor(size)), ceil(size[1] / _factor(size))


def _background(image: Image.Image) -> str:
    """The colour behind what is transparent: white, unless all that is drawn is light."""
    if not image.has_transparency_data or image.mode.startswith("I"):
        return "white"
    sample = np.asarray(image.resize((397, 397), Image.Resampling.NEAREST).convert("RGBA").convert("LA"))
    drawn = sample[..., 0][sample[..., 1] > 128]
    return "black" if 0 < drawn.size < sample.size / 6 and np.median(drawn) > 160 else "white"


def _opaque(strip: Image.Image, background: str) -> Image.Image:
    if strip.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    if strip.has_transparency_data:
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, background), strip.convert("RGBA"))
    return strip.convert("RGB")


def _pdf_page(data: bytes, number: int) -> Page:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            message = gettext("This PDF is locked with a password. Take a screenshot of the puzzle instead.")
            raise PuzzleError(message) from None
        raise
    with closing(document):
        if (count := len(document)) > kinds.MAX_PAGES:
            message = gettext(
                "This PDF runs to page {count}, and the limit is {most}. "
                "Take a screenshot of the puzzle instead."
            )
            raise PuzzleError(message.format(count=count, most=kinds.MAX_PAGES))
        _check_page(number, count)
        document.init_forms()  # Or numbers that were typed into its fields are not drawn.
        page = document[number - 1]
        bitmap = page.render(_PDF_SIDE / max(*page.get_size(), 1), rev_byteorder=True)
        return Page(bitmap.to_numpy()[..., :3], number, count, is_drawn=True)


def _check_page(number: int, count: int) -> None:
    if not 1 <= number <= count:
        message = gettext("There is no page {number}: the last is page {last}.")
        raise PuzzleError(message.format(number=number, last=count))
