"""Marking another try at a position."""

from django.utils.translation import gettext

from game.guide.judging import Judgement, Tone
from game.review.sights import Standing, easiest_number
from solver.board.scenes import Frame, Scene, frames
from solver.engine.deadline import Deadline


def praise(standing: Standing, square: int, deadline: Deadline) -> Judgement:
    """For the right number. Raises `OutOfTime`, as do the two below."""
    agreed = agreement(standing, square)
    if singles := standing.hindsight(deadline).singles_giving(square, standing.answer[square]):
        return agreed._replace(frames=list(frames(standing.puzzle, singles[0])))
    easiest = easiest_number(standing, deadline)
    if easiest.square == square:
        return agreed._replace(frames=list(easiest.why))
    another = gettext("The easiest number that we found is at {square}. Press Next to see why.")
    text = another.format(square=standing.puzzle.name(easiest.square))
    scene = Scene(standing.puzzle).frame([square]).svg()
    return agreed._replace(
        frames=[Frame("", text, scene, ((square, standing.answer[square]),)), *easiest.why]
    )


def nudge(standing: Standing, deadline: Deadline) -> Judgement:
    return Judgement(Tone.HELPED, "", [easiest_number(standing, deadline).where])


def demonstration(standing: Standing, deadline: Deadline) -> Judgement:
    why = list(easiest_number(standing, deadline).why)
    return Judgement(Tone.HELPED, gettext("Here is the easiest way on."), why, ends=True)


def agreement(standing: Standing, square: int) -> Judgement:
    slots = {"square": standing.puzzle.name(square), "number": standing.answer[square]}
    return Judgement(Tone.RIGHT, gettext("Yes, {square} is {number}.").format(**slots), [], ends=True)
