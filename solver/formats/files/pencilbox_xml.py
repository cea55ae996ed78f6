"""PencilBox XML: a size, rows of rooms, an element for each given, and rows of the player's numbers."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from solver.engine.puzzle import MAX_SIDE, PuzzleError, check_size, square_name
from solver.formats.files.markup import documents
from solver.formats.files.pencilbox import Rows, reading_from_rows
from solver.formats.reading import Reading, is_number, quote
from solver.language import gettext

FORMAT = "PencilBox XML"


def read_pencilbox_xml(text: str) -> Iterator[Reading]:
    return map(_read_document, documents(_without_properties(text), "puzzle", "type"))


def _without_properties(text: str) -> str:
    """`text` without its <property> element, whose comments may hold a bare & or <."""
    before, _, rest = text.partition("<property>")
    properties, end, after = rest.partition("</property>")
    return before + "\n" * properties.count("\n") + after if end else text


def _read_document(document: Element) -> Reading:
    kind = document.get("type", "").strip()
    if kind.lower() not in ("hakyukoka", "ripple"):
        raise PuzzleError(
            gettext("This PencilBox XML is for another kind of puzzle, {kind}, not Ripple Effect.").format(
                kind=quote(kind)
            )
        )
    if (size := document.find("size")) is None:
        raise PuzzleError(gettext("This PencilBox XML has no “size” element."))
    width, height = _number(size, "col"), _number(size, "row")
    check_size(width, height)
    rooms, givens = _rows(document, "board/brow", height), _givens(document, width, height)
    try:
        entries = _rows(document, "answer/arow", height)
    except PuzzleError as error:
        return reading_from_rows(FORMAT, width, height, rooms, givens, []).unplayed(error)
    return reading_from_rows(FORMAT, width, height, rooms, givens, entries)


def _number(element: Element, attribute: str, least: int = 0, most: int = 10**9) -> int:
    text = element.get(attribute, "").strip()
    if not (is_number(text) and least <= int(text) <= most):
        raise PuzzleError(
            gettext(
                "In this PencilBox XML, a {element} element has {text} for “{attribute}”, which is not a "
                "number that fits the grid."
            ).format(element=quote(element.tag), text=quote(text), attribute=attribute)
        )
    return int(text)


def _rows(document: Element, path: str, height: int) -> Rows:
    rows: dict[int, list[str]] = {}
    for row in document.iterfind(path):
        words = rows.setdefault(_number(row, "row", 1, height) - 1, [])
        for cell in row:
            repeats = _number(cell, "n", 1, MAX_SIDE) if "n" in cell.attrib else 1
            words += [_word(cell)] * repeats
    return [rows.get(row, []) for row in range(height)] if rows else []


def _word(cell: Element) -> str:
    """A cell as in PencilBox text. A 3 is <n3/> or <n v="3"/>, a 0 is <z/>, and an empty square is <s/>."""
    if cell.tag == "n":
        return cell.get("v", "").strip()
    return {"z": "0", "s": "."}.get(cell.tag) or re.sub("^n(?=[-0-9])", "", cell.tag)


def _givens(document: Element, width: int, height: int) -> Rows:
    rows = [["."] * width for _ in range(height)]
    for given in document.iterfind("board/number"):
        row, column = _number(given, "r", 1, height) - 1, _number(given, "c", 1, width) - 1
        word = str(_number(given, "n") or "?")
        if rows[row][column] not in (".", word):
            place = square_name(row * width + column, width)
            raise PuzzleError(gettext("This PencilBox XML has two givens at {square}.").format(square=place))
        rows[row][column] = word
    return rows
