"""Warnings that a puzzle may not be the one in the book, whatever its verdict."""

from solver.engine.explanation import Analysis
from solver.engine.oddities import unmatched_givens
from solver.engine.puzzle import Puzzle
from solver.engine.verdicts import Verdict
from solver.language import gettext
from solver.words.phrases import names, some_names


def describe_oddity(puzzle: Puzzle, analysis: Analysis) -> str:
    """What looks wrong about the puzzle, or nothing."""
    if analysis.lost_holes:
        return gettext(
            "With holes at {squares}, it has exactly one solution. If it came from a link, copy the whole "
            "link again: holes come last."
        ).format(squares=some_names(puzzle, analysis.lost_holes))
    if analysis.result.verdict is Verdict.UNIQUE and (squares := unmatched_givens(puzzle)):
        # Translators: there are always two squares.
        message = gettext(
            "The givens are symmetric except at {squares}. The book may be so too, but check both squares."
        )
        return message.format(squares=names(puzzle, sorted(squares)))
    return ""


def describe_swap(*, has_entries: bool) -> str:
    """That swapping the givens and the player's numbers would leave one solution."""
    if has_entries:
        return gettext("If the givens and your own numbers change places, it has exactly one solution.")
    return gettext("If these numbers are your own, and none is printed, it has exactly one solution.")
