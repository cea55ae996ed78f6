"""Titles and names, which may be in any language."""

import unicodedata

from game.printing.typefaces import BOLD, loaded

LONGEST_TITLE = 60
_LARGEST_SIZE = 17
_SIZE_OF_TWO_LINES = 11


def tidied(title: str) -> str:
    """A title with the plain form of each character that the font lacks, such as a full-width letter."""
    # Some keyboards send a letter and its accent apart, and Windows types a tilde for the wave dash.
    title = unicodedata.normalize("NFC", title).replace("\N{FULLWIDTH TILDE}", "\N{WAVE DASH}")
    plain = (unicodedata.normalize("NFKC", each) if first_unprintable(each) else each for each in title)
    return " ".join(unicodedata.normalize("NFC", "".join(plain)).split())


def first_unprintable(title: str) -> str | None:
    """We don't set type from right to left."""
    glyphs = loaded(BOLD).face.charToGlyph
    return next((c for c in title if not glyphs.get(ord(c)) or unicodedata.bidirectional(c) == "R"), None)


def printable(words: str) -> str:
    """Without the emoji and the like that the font lacks. Nothing, if it lacks a letter."""
    kept = "".join(each for each in tidied(words) if each.isalpha() or not first_unprintable(each))
    return "" if first_unprintable(kept) else " ".join(kept.split())


def fitted(title: str, width: float) -> tuple[list[str], float]:
    """One line or two, and the size of type at which they are no wider than this."""

    def size_for(lines: list[str]) -> float:
        return width / max(loaded(BOLD).stringWidth(line, 1) for line in lines)

    if (size := size_for([title])) >= _SIZE_OF_TWO_LINES:
        return [title], min(size, _LARGEST_SIZE)
    # Japanese has no spaces, and may break anywhere.
    middle = len(title) // 2
    spaces = [at for at, each in enumerate(title) if each == " " and abs(at - middle) < middle / 3]
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    lines = [title[:cut].strip(), title[cut:].strip()]
    return lines, min(size_for(lines), _SIZE_OF_TWO_LINES)
