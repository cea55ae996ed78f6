"""The Japanese typeface for screens: the booklets' own, cut down to the characters that we use."""

from pathlib import Path

from babel.messages.catalog import Catalog
from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from ripple_site.catalogues.faults import forms

_WEIGHTS = ("regular", "bold")
_DATES_AND_SWITCH = "年月火水木金土日曜本語"


def characters_of(catalogue: Catalog) -> set[int]:
    """Those that Figtree and Fraunces leave to it."""
    text = "".join(form for message in catalogue if message.id for form in forms(message.string))
    return {code for code in map(ord, text + _DATES_AND_SWITCH) if code >= 0x2500}


def outdated_fonts(root: Path, catalogue: Catalog) -> list[str]:
    wanted = characters_of(catalogue)
    return [
        weight
        for weight in _WEIGHTS
        if not (file := _web_font(root, weight)).exists() or set(TTFont(file).getBestCmap()) != wanted
    ]


def cut_fonts(root: Path, catalogue: Catalog) -> list[str]:
    """Cut the Japanese fonts down to the catalogue, and give the characters that they lack."""
    for weight in outdated_fonts(root, catalogue):
        font = TTFont(root / "game" / "printing" / "fonts" / f"mplus1-{weight}.ttf", recalcTimestamp=False)
        subsetter = Subsetter()
        subsetter.populate(unicodes=characters_of(catalogue))
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(_web_font(root, weight))
    return sorted(map(chr, characters_of(catalogue) - set(TTFont(_web_font(root, "bold")).getBestCmap())))


def _web_font(root: Path, weight: str) -> Path:
    return root / "static" / "languages" / "ja" / f"mplus1-{weight}.woff2"
