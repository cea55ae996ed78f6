"""The likely slips in a copy, as the page asks about them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.board.scenes import Scene
from solver.engine.mends import Slip
from solver.engine.slips import Suspect
from solver.formats import Reading
from solver.words.slips import question, remedy

_MOST_STRAY_WALLS = 100


class Question(NamedTuple):
    text: str
    scene: str
    remedy: str = ""
    walls: Sequence[tuple[int, int, int]] = ()
    """What Yes does: two neighbours, and 1 for a wall between them or 0 for none."""
    givens: Sequence[tuple[int, int]] = ()
    square: int | None = None
    numbers: Sequence[int] = ()
    """Where only the book can say, the numbers that the player may find at `square`."""
    may_be_empty: bool = False


def questions(reading: Reading, suspects: Sequence[Suspect]) -> list[Question]:
    """What to check against the book.

    A wall that was drawn and leads nowhere is the best clue, so a mend that gives it a use comes first.
    """

    def explains_a_stray_wall(suspect: Suspect) -> bool:
        mended = suspect.mended or reading.puzzle
        return any(mended.room_of[a] != mended.room_of[b] for a, b in reading.stray_walls)

    ranked = sorted(suspects, key=explains_a_stray_wall, reverse=True)
    return [_question(reading, suspect) for suspect in ranked]


def _question(reading: Reading, suspect: Suspect) -> Question:
    puzzle = reading.puzzle
    lacking = tuple(wall for wall in suspect.walls if wall not in reading.stray_walls)
    if suspect.kind is Slip.MISSING_WALL and len(lacking) == 1:
        suspect = replace(suspect, squares=lacking[0], walls=lacking)
    scene = Scene(puzzle).tint(suspect.squares, "doubt")
    for wall in sorted(reading.stray_walls)[:_MOST_STRAY_WALLS]:
        scene.edge(*wall, "stray")
    for wall in suspect.walls:
        scene.edge(*wall)
    if not suspect.walls:
        scene.frame(suspect.squares, "places")
    asked = Question(question(puzzle, suspect), scene.svg())
    if (square := suspect.asks_number_at) is not None:
        fitting = range(1, len(puzzle.room_at(square)) + 1)
        numbers = [number for number in fitting if number != puzzle.givens[square]]
        return asked._replace(square=square, numbers=numbers, may_be_empty=bool(puzzle.givens[square]))
    mended = suspect.mended
    assert mended
    return asked._replace(
        remedy=remedy(puzzle, suspect),
        walls=[(a, b, int(mended.room_of[a] != mended.room_of[b])) for a, b in suspect.walls],
        givens=[(s, number) for s, number in enumerate(mended.givens) if number != puzzle.givens[s]],
    )
