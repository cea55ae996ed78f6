"""Whether a puzzle has one solution, and what is wrong if it has not."""

from solver.engine.puzzle import Puzzle
from solver.engine.rules import breaches
from solver.engine.verdicts import Result, Verdict
from solver.language import gettext, ngettext, sentences, shortened
from solver.words.breaches import describe_breach
from solver.words.phrases import some_names, the_number_at


def describe_result(puzzle: Puzzle, result: Result) -> str:
    if result.verdict is Verdict.UNIQUE:
        late = None if result.complete else gettext("Time ran out before it was all explained.")
        return sentences(gettext("This puzzle has exactly one solution."), late)
    if result.verdict is Verdict.MULTIPLE:
        return sentences(_undecided(puzzle, result), _remedy(result))
    if result.verdict is Verdict.NONE:
        late = None if result.complete else gettext("Time ran out before that could be narrowed further.")
        return sentences(gettext("This puzzle has no solution."), _fault(puzzle, result), late)
    return _out_of_time(puzzle, result)


def describe_suspected(puzzle: Puzzle, result: Result) -> str:
    """The verdict, to go before a list of suspects. It blames nothing itself."""
    is_multiple = result.verdict is Verdict.MULTIPLE
    return sentences(
        _undecided(puzzle, result) if is_multiple else gettext("This puzzle has no solution."),
        gettext("One slip in copying would explain that."),
    )


def _undecided(puzzle: Puzzle, result: Result) -> str:
    # Translators: there are always two squares or more.
    message = gettext("This puzzle has more than one solution: {squares} are undecided.")
    return message.format(squares=some_names(puzzle, result.undecided))


def _remedy(result: Result) -> str:
    """How many givens could leave one solution. It names no number, since ours need not be the book's."""
    count = len(result.suggested_givens)
    if not count:
        return gettext("Time ran out, so other squares may be too.")
    # Translators: "one" is a solution.
    message = ngettext(
        "Adding {count} given could leave only one.", "Adding {count} givens could leave only one.", count
    )
    return message.format(count=count)


def _fault(puzzle: Puzzle, result: Result) -> str:
    if result.walls_at_fault:
        rooms = sorted({puzzle.room_at(square)[0] for square in result.conflict})
        message = gettext(
            "The rooms at {squares} can’t all be filled, whatever the givens. Check their walls."
        )
        return message.format(squares=some_names(puzzle, rooms))
    at_fault = [number if square in result.conflict else 0 for square, number in enumerate(puzzle.givens)]
    if breach := next(breaches(puzzle, at_fault), None):
        return describe_breach(puzzle, breach)
    if not result.conflict:
        return gettext("Its rooms can’t all be filled.")
    if len(result.conflict) == 1:
        (square,) = result.conflict
        return gettext(
            "The grid can’t be finished with the {number} at {square}. Check it, and the walls near it."
        ).format(number=puzzle.givens[square], square=puzzle.name(square))
    givens = [the_number_at(puzzle, square, puzzle.givens[square]) for square in result.conflict]
    message = gettext("These givens can’t stand together: {givens}. Check them, and the walls near them.")
    return message.format(givens=shortened(givens))


def _out_of_time(puzzle: Puzzle, result: Result) -> str:
    if result.solution:
        known = gettext("Time ran out: one solution was found, but there may be more.")
    else:
        known = gettext("Time ran out: no solution was found yet.")
    count = sum(map(bool, result.proved or ())) - sum(map(bool, puzzle.givens))
    settled = ngettext(
        "Deduction alone settled {count} square.", "Deduction alone settled {count} squares.", count
    )
    return sentences(known, settled.format(count=count))
