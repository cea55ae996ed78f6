"""Files of every kind give the same pixels, and those that can't be read say why."""

import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps, PngImagePlugin
from reportlab.pdfgen.canvas import Canvas

from solver.formats import MAX_PICTURE_BYTES, PuzzleError, read
from solver.formats.pictures.opening import open_page
from tests.own_puzzles import starter_puzzles
from tests.photos import HEIC, draw, saved
from tests.solver.formats.examples import refusal
from tests.variants import examples

PAGE = draw(starter_puzzles("easy", sizes=(5,))[0], side=24)
GREY = np.asarray(PAGE.convert("L"))


def pdf(pages, **options):
    canvas = Canvas(file := BytesIO(), **options)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def on_its_side():
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    return saved(PAGE.rotate(90), "JPEG", exif=tags)


def ink_on_nothing():
    ink = Image.new("RGBA", PAGE.size, "black")
    ink.putalpha(ImageOps.invert(PAGE.convert("L")))
    return saved(ink)


def with_a_long_history():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("XML:com.adobe.xmp", "<edited/>" * 300_000, zip=True)
    return saved(PAGE, pnginfo=notes)


FILES = {
    "PNG": saved(PAGE),
    "much metadata": with_a_long_history(),
    "palette": saved(PAGE.convert("P", dither=Image.Dither.NONE)),
    "sixteen bits": saved(Image.fromarray(GREY.astype(np.uint16) * 257)),
    "transparent": ink_on_nothing(),
    "JPEG": saved(PAGE, "JPEG"),
    "progressive": saved(PAGE, "JPEG", progressive=True),
    "CMYK": saved(PAGE.convert("CMYK"), "JPEG"),
    "rotation tag": on_its_side(),
    "with a video after it": saved(PAGE, "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(500),
    "WebP": saved(PAGE, "WEBP"),
    "lossless WebP": saved(PAGE, "WEBP", lossless=True),
}
EACH_KIND = {kind: FILES[kind] for kind in ("PNG", "JPEG", "WebP")} | {
    "HEIC": HEIC.read_bytes(),
    "PDF": pdf(1),
}


@pytest.mark.parametrize("name", FILES)
def test_ways_of_saving_give_the_same_picture(name):
    assert np.abs(open_page(FILES[name]).picture.mean(2) - GREY).mean() < 5


@pytest.mark.parametrize("kind", EACH_KIND)
@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
def test_a_file_that_is_cut_off_says_so(kind, share):
    assert "cut off or damaged" in refusal(EACH_KIND[kind][: int(share * len(EACH_KIND[kind]))])


@examples(120)
@given(
    st.sampled_from(["PNG", "JPEG", "WebP", "HEIC"]),
    st.lists(st.tuples(st.integers(12, 700), st.integers(0, 255))),
)
def test_damage_gives_a_picture_or_a_refusal(kind, damage):
    data = bytearray(EACH_KIND[kind])
    for at, byte in damage:
        data[at] = byte
    try:
        outcome = open_page(bytes(data)).picture.shape[2]
    except PuzzleError as error:
        outcome = next((cause for cause in ("damaged", "megapixels") if cause in str(error)), error)
    assert outcome in (3, "damaged", "megapixels")


def test_pixels_are_counted_before_decoding():
    """The headers lie, so decoding would find damage."""
    header = b"IHDR" + struct.pack(">II", 9000, 8000) + FILES["PNG"][24:29]
    png = FILES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["PNG"][33:]
    assert "limit of 65 megapixels" in refusal(png)
    size, larger = struct.pack(">HH", *PAGE.size), struct.pack(">HH", 15_000, 15_000)
    assert "limit of 210 megapixels" in refusal(FILES["JPEG"].replace(size, larger, 1))


def test_bytes_and_pages_have_limits():
    assert "limit for a picture or a PDF is 40 MB" in refusal(FILES["JPEG"].ljust(MAX_PICTURE_BYTES + 1))
    assert "page 301, and the limit is 300" in refusal(pdf(301))
    with pytest.raises(PuzzleError, match="no page 3: the last is page 2"):
        read(pdf(2), page=3)


def test_what_was_typed_into_a_pdfs_form_is_drawn():
    def ink(typed):
        """The field has no picture of its own, as many editors leave it."""
        field = f"/Subtype/Widget/FT/Tx/T(a)/V({typed})/Rect[20 20 80 80]/DA(/Helv 40 Tf 0 g)/F 4"
        objects = [
            "/Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]/NeedAppearances true>>",
            "/Type/Pages/Kids[3 0 R]/Count 1",
            "/Type/Page/Parent 2 0 R/MediaBox[0 0 100 100]/Annots[4 0 R]",
            f"/Type/Annot{field}",
        ]
        body = "".join(f"{number} 0 obj<<{each}>>endobj\n" for number, each in enumerate(objects, 1))
        return (open_page(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode()).picture[..., 0] < 100).sum()

    assert ink("") == 0 < ink("1") < ink("88")


def test_a_locked_pdf_says_so():
    assert "password" in refusal(pdf(1, encrypt="secret"))


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF", "AVIF"])
def test_other_kinds_of_picture_are_named(kind):
    assert "Save it as JPEG" in refusal(saved(PAGE, kind))


def test_a_large_picture_is_reduced_but_a_long_screenshot_keeps_its_width():
    assert open_page(saved(Image.new("L", (4032, 3024)), "JPEG")).picture.shape == (1512, 2016, 3)
    assert open_page(saved(Image.new("L", (720, 6000)))).picture.shape == (6000, 720, 3)
