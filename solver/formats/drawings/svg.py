"""Our own SVG export, as templates/board/export.svg writes it.

In any other picture, or an edited one, nothing says which lines are walls or which numbers are givens.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from solver.engine.puzzle import MAX_SIDE, PuzzleError, Wall, check_size
from solver.formats.files.markup import documents
from solver.formats.reading import Reading, is_number, reading_from_walls
from solver.language import gettext

FORMAT = "SVG export"

_UNIT = 100
_MARGIN = 10
_NUMBER_OFFSET = (50, 71)
_WALL_WIDTH = "8"
_UNSEEN = {"title", "desc", "metadata"}
_VIEW_BOX = re.compile(r"-10[ ,]++-10[ ,]++([0-9]{1,6})20[ ,]++([0-9]{1,6})20")
_POINT = r"\s*+([0-9]{1,4}+)[\s,]++([0-9]{1,4}+)\s*+"
_LINE = re.compile(f"M{_POINT}L{_POINT}")


def read_svg(text: str) -> Iterator[Reading]:
    return map(_read_picture, documents(text, "svg", "viewBox"))


def foreign_picture() -> PuzzleError:
    return PuzzleError(
        gettext(
            "This is an SVG picture, but not as Ripple exports them, so its walls and givens can’t be told "
            "from other marks. Draw the puzzle in the editor, or type it as a grid."
        )
    )


def _read_picture(picture: Element) -> Reading:
    if not (box := _VIEW_BOX.fullmatch(picture.get("viewBox", "").strip())):
        raise foreign_picture()
    width, height = int(box[1]), int(box[2])
    check_size(width, height)
    givens, holes, paths = {}, set(), []
    for mark in picture:
        number = (mark.text or "").strip()
        if "transform" in mark.attrib:
            raise foreign_picture()
        if mark.tag == "text" and mark.attrib.keys() == {"x", "y"} and is_number(number):
            givens[_square(mark, _NUMBER_OFFSET, width, height)] = int(number)
        elif mark.tag == "rect":
            if mark.get("x", "").strip() != str(-_MARGIN):
                holes.add(_square(mark, (0, 0), width, height))
        elif mark.tag == "path":
            paths.append(mark)
        elif mark.tag not in _UNSEEN:
            raise foreign_picture()
    thick = [path for path in paths if path.get("stroke-width", "").strip() == _WALL_WIDTH]
    if (len(paths), len(thick)) != (2, 1):
        raise foreign_picture()
    walls = set(_walls(thick[0].get("d", ""), width, height))
    numbers = [givens.get(square, 0) for square in range(width * height)]
    return reading_from_walls(FORMAT, width, height, walls, numbers, frozenset(holes))


def _in_squares(coordinate: str, most: int, offset: int = 0) -> int:
    squares, rest = divmod(int(coordinate), _UNIT) if is_number(coordinate) else (0, None)
    if rest != offset or squares > most:
        raise foreign_picture()
    return squares


def _square(mark: Element, offset: tuple[int, int], width: int, height: int) -> int:
    column = _in_squares(mark.get("x", "").strip(), width - 1, offset[0])
    return _in_squares(mark.get("y", "").strip(), height - 1, offset[1]) * width + column


def _walls(path: str, width: int, height: int) -> Iterator[Wall]:
    lines = _LINE.findall(path)
    if _LINE.sub("", path).strip() or not 0 < len(lines) <= 2 * MAX_SIDE * (MAX_SIDE + 1):
        raise foreign_picture()
    for line in lines:
        left, right = sorted(_in_squares(x, width) for x in line[::2])
        top, bottom = sorted(_in_squares(y, height) for y in line[1::2])
        if left != right and top != bottom:
            raise foreign_picture()
        if 0 < top < height:
            yield from (((top - 1) * width + x, top * width + x) for x in range(left, right))
        if 0 < left < width:
            yield from ((y * width + left - 1, y * width + left) for y in range(top, bottom))
