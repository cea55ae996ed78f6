"""Name a form that we know and do not read, so that it is not blamed for being a bad grid."""

import re

from solver.engine.puzzle import PuzzleError
from solver.formats.drawings.svg import foreign_picture
from solver.formats.links.finder import refuse_other_link
from solver.formats.reading import quote
from solver.language import gettext

_WEB_PAGE = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s++html|html)\b", re.IGNORECASE)
_JSON = re.compile(
    r"""\s*+(?:```\w*+\s*+)?(?:
        (?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:  # An object,
        | (?:\[\s*+)++"[^"\n]*+"\s*+[,\]]  # a list of strings,
        | (?:\[\s*+){2,}+(?:-?[0-9]++|null)\s*+,  # or rows of numbers.
    )""",
    re.VERBOSE,
)
_SVG = re.compile(r"<svg[\s>]")
_XML = re.compile(r"\s*+<(?:\?xml|puzzle)\b")
_UNDERSCORES = re.compile(r"^[ >]*+_[ _]++\n[ >]*+\|", re.MULTILINE)
_BOX_DRAWING = re.compile("[\u2502\u2503\u250c-\u254b\u2551-\u2570]")

_WRAPPED = re.compile(r"\n(?=[^\s,;]{30})")
_ADDRESS = re.compile(r"(?:https?://|www\.|\b(?=tinyurl\.com/))([\w.-]{1,100}+)(\S{0,40}+)", re.IGNORECASE)
_KANPEN = re.compile(r"kanpen\.net/(\w{1,30}+)\.html", re.IGNORECASE)
_SUDOKU_SITES = {
    "SudokuPad": re.compile(r"sudokupad\.app|app\.crackingthecryptic\.com", re.IGNORECASE),
    "f-puzzles": re.compile(r"f-puzzles\.com", re.IGNORECASE),
}
_GAME_ID = re.compile(r"(?<![\w.])[0-9]{1,3}x[0-9]{1,3}[A-Za-z]{0,6}(?::[\w,]{6}|#[0-9]{6})")


def refuse_unread_form(text: str, unescaped: str) -> None:
    """Name the form, once every reader has failed. `unescaped` is `text` after `unescape_links`."""
    _refuse_file(text)
    # In a longer text, an address is more likely the source of a grid than the puzzle itself.
    if _WRAPPED.sub("", unescaped).strip().count("\n") < 4:
        _refuse_other_program(unescaped)
    if unescaped.strip().count("\n") < 4:
        refuse_other_link(unescaped)
        _refuse_address(unescaped)


def refuse_json(text: str) -> None:
    if _JSON.match(text):
        raise PuzzleError(
            gettext(
                "This is JSON, which is not read, since every program lays it out in its own way. Draw the "
                "puzzle in the editor, or use a puzz.link or Penpa+ link."
            )
        )


def refuse_web_page(text: str) -> None:
    if _WEB_PAGE.match(text):
        raise PuzzleError(
            gettext("This is a web page with no link to a puzzle in it. Copy the puzzle’s link instead.")
        )


def broken_drawing() -> PuzzleError:
    return PuzzleError(
        gettext(
            "This looks like walls drawn with characters, but no whole drawing was found. It needs a frame, "
            "and rows of squares that take turns with lines of walls."
        )
    )


def _refuse_file(text: str) -> None:
    if _SVG.search(text):
        raise foreign_picture()
    if _XML.match(text):
        raise PuzzleError(gettext("This is XML, but it holds no PencilBox puzzle."))
    if _UNDERSCORES.search(text):
        raise PuzzleError(
            gettext(
                "Walls drawn with underscores are not read. Draw them with “-”, on lines of their own "
                "between the rows."
            )
        )
    if _BOX_DRAWING.search(text):
        raise broken_drawing()


def _refuse_other_program(text: str) -> None:
    for site, address in _SUDOKU_SITES.items():
        if address.search(text):
            message = gettext(
                "This is a link to {site}, whose puzzles are not read. Draw the puzzle in the editor, or "
                "use a puzz.link or Penpa+ link."
            )
            raise PuzzleError(message.format(site=site))
    if _GAME_ID.search(text):
        raise PuzzleError(
            gettext(
                "This looks like a game ID from Seismic, or another game built on Simon Tatham’s collection. "
                "Those are not read. Draw the puzzle in the editor, or type it as a grid."
            )
        )
    if (link := _KANPEN.search(text)) and link[1].lower() == "hakyukoka":
        raise PuzzleError(
            gettext("This kanpen.net link is cut off, or holds no puzzle. Copy the whole link again.")
        )
    if link and text.startswith("?", link.end()):
        message = gettext("This link is for another kind of puzzle, {kind}, not Ripple Effect.")
        raise PuzzleError(message.format(kind=quote(link[1])))


def _refuse_address(text: str) -> None:
    if address := _ADDRESS.search(text):
        if "penpa" in address[0]:
            raise PuzzleError(
                gettext("This Penpa+ link is cut off, or holds no puzzle. Copy the whole link again.")
            )
        raise PuzzleError(
            gettext(
                "This link to {host} is not of a kind that is read, and links are never fetched. If it is "
                "a short link, open it and copy the long puzz.link or Penpa+ address."
            ).format(host=quote(address[1]))
        )
