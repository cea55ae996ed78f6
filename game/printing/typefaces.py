"""A booklet's type. The standard PDF fonts have only the letters of western Europe, so we embed another."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import get_language
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

_WESTERN = ("en-gb", "de")


class Typefaces(NamedTuple):
    text: str
    bold: str
    heading: str


def typefaces() -> Typefaces:
    """The typefaces for the language of the moment."""
    if get_language() in _WESTERN:
        return Typefaces("Helvetica", "Helvetica-Bold", "Times-Bold")
    bold = embedded("bold").fontName
    return Typefaces(embedded("regular").fontName, bold, bold)


@cache
def embedded(weight: str) -> TTFont:
    font = TTFont(f"mplus1-{weight}", str(Path(__file__).with_name("fonts") / f"mplus1-{weight}.ttf"))
    registerFont(font)
    return font


def lines_of(text: str, font: str, size: float, width: float) -> list[str]:
    if get_language() == "ja":
        # It breaks between any two characters, but lets a closing mark hang past the end of its line.
        return [line for _, line in wordSplit(text, width - size / 2, font, size)]
    return list(simpleSplit(text, font, size, width))
