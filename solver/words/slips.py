"""A suspected slip, as a question to check against the book. Where it asks yes or no, yes mends it."""

from solver.engine.mends import Slip
from solver.engine.puzzle import Puzzle
from solver.engine.slips import Suspect
from solver.language import gettext, ngettext
from solver.words.phrases import a_number, names


def question(puzzle: Puzzle, suspect: Suspect) -> str:
    if suspect.mended and suspect.walls:
        return _about_walls(puzzle, suspect.mended, suspect)
    square = suspect.squares[0]
    slots = {"square": puzzle.name(square), "copied": a_number(puzzle.givens[square])}
    if suspect.kind is Slip.MISSING_GIVEN:
        return gettext("Does the book have a number at {square}?").format(**slots)
    if suspect.mended is None or suspect.asks_number_at is not None:
        # Translators: here and below, what is copied or printed is such as "a 5".
        return gettext("What does the book have at {square}? Your copy has {copied}.").format(**slots)
    if suspect.kind is Slip.SHIFTED_GIVEN:
        message = gettext("Does the book have {copied} at {other}, not at {square}?")
        return message.format(other=puzzle.name(suspect.squares[1]), **slots)
    message = gettext("Does the book have {printed} at {square}, not {copied}?")
    return message.format(printed=a_number(suspect.mended.givens[square]), **slots)


def remedy(puzzle: Puzzle, suspect: Suspect) -> str:
    """The label of the button that mends a suspect."""
    assert suspect.mended, "Only the book can mend this one."
    square = suspect.squares[0]
    if suspect.kind is Slip.MISSING_WALL:
        return ngettext("Yes, add the wall", "Yes, add the walls", len(suspect.walls))
    if suspect.kind is Slip.EXTRA_WALL:
        return gettext("Yes, join the rooms")
    if suspect.kind is Slip.WRONG_ROOM:
        return gettext("Yes, move {square}").format(square=puzzle.name(square))
    if suspect.kind is Slip.SHIFTED_GIVEN:
        return gettext("Yes, move the {number}").format(number=puzzle.givens[square])
    return gettext("Yes, make it {number}").format(number=suspect.mended.givens[square])


def _about_walls(puzzle: Puzzle, mended: Puzzle, suspect: Suspect) -> str:
    first, *others = suspect.squares
    slots = {"square": puzzle.name(first), "others": names(puzzle, others)}
    if suspect.kind is Slip.EXTRA_WALL:
        return gettext("Are {square} and {others} in the same room?").format(**slots)
    if suspect.kind is Slip.WRONG_ROOM:
        # Translators: the others are a square or a list of squares.
        return gettext("Does {square} belong in the same room as {others}?").format(**slots)
    if len(suspect.walls) == 1:
        return gettext("Is there a wall between {square} and {others}?").format(**slots)
    for square in suspect.squares:
        if len(mended.room_at(square)) == 1:
            return gettext("Is {square} a room of its own?").format(square=puzzle.name(square))
    near = [square for square in suspect.squares if square in mended.room_at(first)]
    far = [square for square in suspect.squares if square not in near]
    # Translators: each side is a square or a list of squares.
    message = gettext("Does a wall separate {one_side} from {other_side}?")
    return message.format(one_side=names(puzzle, near), other_side=names(puzzle, far))
