"""Read a puzzle in any format that we know, and write it. See docs/formats.md."""

from solver.engine.puzzle import PuzzleError
from solver.formats.decoding import MAX_INPUT_BYTES
from solver.formats.files.pzprv3 import to_pzprv3
from solver.formats.grids.plain import to_text
from solver.formats.links.puzzlink import to_link
from solver.formats.pictures.kinds import MAX_PICTURE_BYTES
from solver.formats.reading import Reading
from solver.formats.recognise import parse, read

__all__ = [
    "MAX_INPUT_BYTES",
    "MAX_PICTURE_BYTES",
    "PuzzleError",
    "Reading",
    "parse",
    "read",
    "to_link",
    "to_pzprv3",
    "to_text",
]
