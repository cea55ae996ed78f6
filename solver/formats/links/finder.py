"""Find puzz.link links in text, and decide where each one ends.

Almost any word is valid link data. So what follows white space joins a link only if the link needs it,
it fits exactly, and it is spelled as a link writer would spell it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from solver.engine.puzzle import PuzzleError, check_size
from solver.formats.links.escapes import wrappable
from solver.formats.links.puzzlink import Body, decode_body, walls_length
from solver.formats.reading import Reading, find_starts, possible_walls, quote
from solver.language import gettext, ngettext

_SIDE = r"[0-9][0-9\n]{0,12}+"
_HEAD = re.compile(
    rf"(?<![a-z])(?:{wrappable('ripple')}|{wrappable('hakyukoka')})"
    rf"(?:{wrappable('_edit')}|{wrappable('_play')})?"
    rf"(?:/|{wrappable('.html?pzpr=')}/?)\n?"  # The second is kanpen.net's way.
    rf"(?P<variant>{wrappable('v:')}[^/ ]{{0,200}}+/\n?)?(?:[a-z][a-z\n]{{0,8}}+/\n?)?"
    rf"(?P<width>{_SIDE})/\n?(?P<height>{_SIDE})(?:/|(?![0-9a-z]))",
    re.IGNORECASE | re.ASCII,
)
_OTHER_KIND = re.compile(r"[?&]([a-z][a-z0-9_-]{1,30}+)/(?:[a-z][^/\s]{0,30}+/){0,2}[0-9]{1,4}/[0-9]")
_ANY_LINK = re.compile(r"(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/p(?:\.html)?\?|\bripple/", re.IGNORECASE)
# A symbol counts as data only between data, where dropping it and the rest would lose givens unnoticed.
_DATA = r"(?:[0-9A-Za-z.+-]|[=@%*$_~^\ufffd](?=[0-9a-z]))"
_FIRST_PIECE = re.compile(rf"{_DATA}{{0,20000}}+")
_NEXT_PIECE = re.compile(r"\s{1,80}+([0-9a-z.+-]{1,20000}+)(?![^\W_]|:/)")
_SHORT_NUMBER = re.compile(r" +[0-9]{1,4}\.?")
_PUNCTUATION = re.compile("[^0-9A-Za-z]")
_UNMERGED_RUNS = re.compile("[g-y][g-z]")
_WORD_OR_NUMBER = re.compile(r"[a-z.-]*+|[0-9.+-]*+")


@dataclass(frozen=True)
class _Link:
    width: int
    height: int
    pieces: tuple[str, ...]
    """The data after the size, then each run of possible data that follows white space."""
    is_closed: bool
    """A slash ends the last piece."""


def read_links(text: str) -> Iterator[Reading]:
    """Every Ripple Effect link in `text`, which has been through `unescape_links`."""
    links = list(dict.fromkeys(_link_at(head) for head in find_starts(_HEAD, text)))
    for link in links:
        if not any(_abbreviates(link, other) for other in links):
            yield _read_link(link)


def refuse_other_link(text: str) -> None:
    """Explain a link that `read_links` passed over."""
    if (other := _OTHER_KIND.search(text)) and not other[1].startswith(("ripple", "hakyukoka")):
        raise PuzzleError(
            gettext("This link is for another kind of puzzle, {kind}, not Ripple Effect.").format(
                kind=quote(other[1])
            )
        )
    if _ANY_LINK.search(text):
        raise PuzzleError(
            gettext(
                "This link is cut off or damaged: it should go on “?ripple/”, the width, the height and the "
                "puzzle itself. Copy the whole link again."
            )
        )


def _link_at(head: re.Match[str]) -> _Link:
    if head["variant"]:
        raise PuzzleError(
            gettext(
                "This link is marked “v:”, as a variant: its rules are not the standard ones, so it may not "
                "be Ripple Effect at all."
            )
        )
    width, height = (int(head[side].replace("\n", "")) for side in ("width", "height"))
    check_size(width, height)
    text = head.string
    match = _FIRST_PIECE.match(text, head.end())
    assert match
    pieces, end = [match[0].lower() if head[0].isupper() else match[0]], match.end()
    room_left = 5 * width * height + 5
    while room_left > 0 and (match := _NEXT_PIECE.match(text, end)) and not _HEAD.match(text, match.start(1)):
        if len(pieces) == 1 and _SHORT_NUMBER.fullmatch(match[0]):
            break
        pieces.append(match[1])
        end = match.end()
        room_left -= len(match[1])
    return _Link(width, height, tuple(pieces), text[end : end + 2].lstrip("\n").startswith("/"))


def _abbreviates(link: _Link, other: _Link) -> bool:
    """Whether one link is another cut short, as chat programs show it in a caption."""
    short, whole = link.pieces[0].rstrip("."), other.pieces[0].rstrip(".")
    if (link.width, link.height) != (other.width, other.height) or short == whole:
        return False
    if not whole.startswith(short):
        return False
    try:
        return not decode_body(link.width, link.height, short).is_whole
    except PuzzleError:
        return True


def _read_link(link: _Link) -> Reading:
    body, used = _join_pieces(link)
    if not body.is_whole:
        return _read_cut_off(link)
    rest = link.pieces[used:]
    if body.tail[:1].isalnum():
        return body.reading(_attached_holes(body, rest))
    if body.tail:
        return body.reading()
    reading = _read_with_detached_holes(body, rest)
    dots = len(body.givens_text) - len(body.givens_text.rstrip("."))
    if dots not in (1, 3) or (link.is_closed and not rest):
        return reading
    if not reading.puzzle.room_at(len(body.givens) - 1):
        raise PuzzleError(
            gettext(
                "This link ends in a dot, which may be punctuation after a cut-off link or a question mark "
                "in its last square. If the link is whole, add “/” to its end."
            )
        )
    return reading.warn(gettext("This link may be cut off: it ends in a dot."))


def _join_pieces(link: _Link) -> tuple[Body, int]:
    """The body up to the end of the givens, and how many pieces that took."""
    width, height, first = link.width, link.height, link.pieces[0]
    walls_end = walls_length(width, height)
    if len(first) >= walls_end and (body := decode_body(width, height, first)).is_whole:
        return body, 1
    ends = list(accumulate(map(len, link.pieces)))
    joined = "".join(link.pieces)
    try:
        end = walls_end + len(decode_body(width, height, joined).givens_text)
        used = next(count for count, piece_end in enumerate(ends, 1) if piece_end >= end)
        body = decode_body(width, height, joined[: ends[used - 1]])
    except PuzzleError:
        return _first_piece_alone(link), 1
    if body.is_whole and not _has_swallowed_words(body, link.pieces[1:used]):
        return body, used
    return _first_piece_alone(link), 1


def _first_piece_alone(link: _Link) -> Body:
    return decode_body(link.width, link.height, link.pieces[0].rstrip("."))


def _has_swallowed_words(body: Body, joined: tuple[str, ...]) -> bool:
    if _UNMERGED_RUNS.search(body.givens_text):
        return True
    if not _WORD_OR_NUMBER.fullmatch(joined[-1]):
        return False
    # The letters a to f in a word would be givens of 10 to 15, which few rooms can hold.
    puzzle = body.reading().puzzle
    return any(given > max(9, len(puzzle.room_at(square))) for square, given in enumerate(puzzle.givens))


def _read_cut_off(link: _Link) -> Reading:
    following = link.pieces[1] if len(link.pieces) > 1 else ""
    if not _WORD_OR_NUMBER.fullmatch(following):
        raise PuzzleError(
            gettext(
                "This link is broken before {text}, and its parts do not make a whole puzzle. Copy the "
                "whole link again."
            ).format(text=quote(following))
        )
    return _first_piece_alone(link).reading()


def _hole_pieces(length: int, pieces: tuple[str, ...]) -> list[str]:
    taken = []
    for piece in pieces:
        taken.append(_PUNCTUATION.split(piece, maxsplit=1)[0])
        length -= len(taken[-1])
        if length <= 0 or taken[-1] != piece:
            break
    return taken


def _attached_holes(body: Body, rest: tuple[str, ...]) -> frozenset[int]:
    first, *joined = _hole_pieces(body.holes_length, (body.tail, *rest))
    holes = body.holes_in(first + "".join(joined))
    # pzprjs does not always draw walls round holes, so ask for them only where a word may have crept in.
    may_be_word = any(map(_WORD_OR_NUMBER.fullmatch, joined)) or (len(first) > 2 and first.isalpha())
    if holes is None or (may_be_word and not _walled_off(body, holes)):
        raise PuzzleError(
            ngettext(
                "This link is damaged or cut off: its givens are followed by {text}, which is not a list of "
                "holes for this grid (that takes {count} character).",
                "This link is damaged or cut off: its givens are followed by {text}, which is not a list of "
                "holes for this grid (that takes {count} characters).",
                body.holes_length,
            ).format(text=quote(body.tail), count=body.holes_length)
        )
    return holes


def _read_with_detached_holes(body: Body, rest: tuple[str, ...]) -> Reading:
    """Read a link that is whole as it stands, with its holes if a line wrapped just before them."""
    part = "".join(_hole_pieces(body.holes_length, rest))
    holes = body.holes_in(part)
    if not holes:
        return body.reading()
    if not _walled_off(body, holes):
        ignored = gettext(
            "{text} follows the link and was ignored. If it is part of the link, close the gap."
        ).format(text=quote(part))
        return body.reading() if part.isalpha() else body.reading().warn(ignored)
    if part.isalpha():
        raise PuzzleError(
            gettext(
                "It is unclear whether {text} is a word or the end of the link, where it would mark holes. "
                "Give the link alone, on one line."
            ).format(text=quote(part))
        )
    return body.reading(holes)


def _walled_off(body: Body, holes: frozenset[int]) -> bool:
    beside, below = possible_walls(body.width, body.height)
    return all((a, b) in body.walls for a, b in beside + below if (a in holes) != (b in holes))
