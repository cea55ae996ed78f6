"""Marking another try at a position."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from game.review.sights import Standing, easiest_number
from solver.board.scenes import Frame, frames
from solver.engine.deadline import Deadline
from solver.words.breaches import describe_breach
from solver.words.phrases import sentences


class Reply(NamedTuple):
    message: str
    tone: str = "warning"
    scene: str = ""
    frames: Sequence[Frame] = ()
    """If there are any, the try is over."""


def objection_to(standing: Standing, square: int | None, number: int) -> Reply | None:
    """Nothing if the number is right."""
    puzzle = standing.puzzle
    if square is None or not number:
        return Reply(gettext("Choose a square first, then a number."))
    name = puzzle.name(square)
    if standing.grid[square]:
        return Reply(gettext("{square} is already filled. Choose an empty square.").format(square=name))
    if number == standing.answer[square]:
        return None
    verdict = gettext("Not so: {square} is not {number}.").format(square=name, number=number)
    if breach := standing.breach_by(square, number):
        # Translators: a whole sentence about a broken rule follows.
        reason = gettext("With it there: {sentence}").format(sentence=describe_breach(puzzle, breach))
    else:
        reason = gettext("It breaks no rule yet, but is not the solution.")
    return Reply(sentences(verdict, reason))


def praise(standing: Standing, square: int, deadline: Deadline) -> Reply:
    """For the right number. Raises `OutOfTime`, as do the two below."""
    verdict = agreement(standing, square).message
    if singles := standing.hindsight(deadline).singles_giving(square, standing.answer[square]):
        return Reply(verdict, "success", frames=list(frames(standing.puzzle, singles[0])))
    easiest = easiest_number(standing, deadline)
    if easiest.square != square:
        another = gettext("The easiest number that we found is at {square}.")
        verdict = sentences(verdict, another.format(square=standing.puzzle.name(easiest.square)))
    return Reply(verdict, "success", frames=easiest.why)


def nudge(standing: Standing, deadline: Deadline) -> Reply:
    where = easiest_number(standing, deadline).where
    return Reply(where.text, "", where.scene)


def demonstration(standing: Standing, deadline: Deadline) -> Reply:
    return Reply(gettext("Here is the easiest way on."), "", frames=easiest_number(standing, deadline).why)


def agreement(standing: Standing, square: int) -> Reply:
    message = gettext("Yes, {square} is {number}.")
    return Reply(
        message.format(square=standing.puzzle.name(square), number=standing.answer[square]), "success"
    )
