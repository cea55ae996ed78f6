"""Notes and place marks that leave out a true number."""

from collections.abc import Sequence

from solver.engine.notes import LeftOut
from solver.engine.puzzle import Puzzle
from solver.language import gettext, ngettext
from solver.words.phrases import room_name, some_names


def describe_left_out(puzzle: Puzzle, found: Sequence[LeftOut]) -> list[str]:
    """Sentences that say which marks are at fault, and not what they should be."""
    told = []
    if squares := [each.square for each in found if not each.places]:
        message = ngettext(
            "At {squares}, your notes leave out the number that belongs there.",
            "At {squares}, your notes leave out the numbers that belong there.",
            len(squares),
        )
        told.append(message.format(squares=some_names(puzzle, squares)))
    message = gettext("In the room at {room}, the {number} is not in any square that you have marked for it.")
    return told + [
        message.format(room=room_name(puzzle, each.places), number=each.number)
        for each in found
        if each.places
    ]
