"""What `generate_puzzles --givens` and `--rooms` ask for."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from solver.engine.puzzle import PuzzleError
from solver.engine.sketches import Sketch
from solver.engine.techniques import Difficulty
from solver.formats.decoding import MAX_INPUT_BYTES, tidy_text
from solver.formats.sketches import read_givens, read_rooms, together
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes

_USUAL_ROOM, _USUAL_ROOM_WITH_NO_GIVENS = 6, 5


def wishes_in(options: Mapping[str, Any]) -> Wishes | None:
    """None if the options name no file. Raises `PuzzleError`."""
    givens, rooms = _read(options["givens"], read_givens), _read(options["rooms"], read_rooms)
    if not (sketch := together(givens, rooms) if givens and rooms else givens or rooms):
        return None
    if options["size"] not in (None, (sketch.width, sketch.height)):
        raise PuzzleError(f"The file gives the size, {sketch.width}×{sketch.height}. Leave out --size.")
    if givens and options["symmetry"]:
        raise PuzzleError("The file gives the pattern of the givens. Leave out --symmetry.")
    usual = max([_USUAL_ROOM, *(sketch.givens[square] for square in sketch.loose_givens)])
    if givens and not (sketch.marked or any(sketch.givens)):
        usual = _USUAL_ROOM_WITH_NO_GIVENS
    return Wishes(
        sketch,
        Difficulty(options["difficulty"] or Difficulty.MEDIUM),
        usual if options["biggest_room"] is None else options["biggest_room"],
        None if givens else Symmetry(options["symmetry"] or Symmetry.HALF_TURN),
    )


def _read(path: Path | None, read: Callable[[str], Sketch]) -> Sketch | None:
    if not path:
        return None
    try:
        with path.open("rb") as file:
            return read(tidy_text(file.read(MAX_INPUT_BYTES + 1)))
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}.") from None
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
