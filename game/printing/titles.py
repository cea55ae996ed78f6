"""A booklet's own title, which may be in any language."""

import unicodedata

from reportlab.pdfbase.ttfonts import TTFont

from game.printing.typefaces import embedded

LONGEST_TITLE = 60
_LARGEST_SIZE = 17
_SIZE_OF_TWO_LINES = 11


def title_font() -> TTFont:
    return embedded("bold")


def tidied(title: str) -> str:
    """A title with the plain form of each character that the font lacks, such as a full-width letter."""
    # Some keyboards send a letter and its accent apart, and Windows types a tilde for the wave dash.
    title = unicodedata.normalize("NFC", title).replace("\N{FULLWIDTH TILDE}", "\N{WAVE DASH}")
    plain = (unicodedata.normalize("NFKC", each) if first_unprintable(each) else each for each in title)
    return " ".join(unicodedata.normalize("NFC", "".join(plain)).split())


def first_unprintable(title: str) -> str | None:
    return next((each for each in title if not title_font().face.charToGlyph.get(ord(each))), None)


def fitted(title: str, width: float) -> tuple[list[str], float]:
    """One line or two, and the size of type at which they are no wider than this."""

    def size_for(lines: list[str]) -> float:
        return width / max(title_font().stringWidth(line, 1) for line in lines)

    if (size := size_for([title])) >= _SIZE_OF_TWO_LINES:
        return [title], min(size, _LARGEST_SIZE)
    # Japanese has no spaces, and may break anywhere.
    middle = len(title) // 2
    spaces = [at for at, each in enumerate(title) if each == " " and abs(at - middle) < middle / 3]
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    lines = [title[:cut].strip(), title[cut:].strip()]
    return lines, min(size_for(lines), _SIZE_OF_TWO_LINES)
