"""A booklet's own title, which may be in any language."""

from reportlab.pdfbase.ttfonts import TTFont

from game.printing.typefaces import embedded

LONGEST_TITLE = 60
_LARGEST_SIZE = 17
_SIZE_OF_TWO_LINES = 11


def title_font() -> TTFont:
    return embedded("bold")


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
