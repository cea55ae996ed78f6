"""The type on paper. It is embedded, as a print shop needs, and has Latin, Greek, Cyrillic and Japanese."""

from functools import cache
from pathlib import Path

from django.utils.translation import get_language
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

TEXT, BOLD = "mplus1-regular", "mplus1-bold"


@cache
def loaded(name: str) -> TTFont:
    """Registered under that name. It takes a tenth of a second, so it waits until it is needed."""
    font = TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
    registerFont(font)
    return font


def lines_of(text: str, font: str, size: float, width: float) -> list[str]:
    if get_language() == "ja":
        # It breaks between any two characters, but lets a closing mark hang past the end of its line.
        return [line for _, line in wordSplit(text, width - size / 2, font, size)]
    return list(simpleSplit(text, font, size, width))
