"""Marking another try at a position."""

from django.utils.translation import gettext

from game.guide.judging import Judgement, Tone
from game.review.scenarios import Scenario, easiest_number
from solver.board.scenes import Frame, Scene, frames
from solver.engine.deadline import Deadline


def praise(scenario: Scenario, square: int, deadline: Deadline) -> Judgement:
    """The judgement on the right number. Raises `OutOfTime`, as do the two below."""
    agreed = agreement(scenario, square)
    if singles := scenario.hindsight(deadline).singles_giving(square, scenario.answer[square]):
        return agreed._replace(frames=list(frames(scenario.puzzle, singles[0])))
    easiest = easiest_number(scenario, deadline)
    if easiest.square == square:
        return agreed._replace(frames=list(easiest.why))
    another = gettext("The easiest number that we found is at {square}. Press Next to see why.")
    text = another.format(square=scenario.puzzle.name(easiest.square))
    scene = Scene(scenario.puzzle).frame([square]).svg()
    return agreed._replace(
        frames=[Frame("", text, scene, ((square, scenario.answer[square]),)), *easiest.why]
    )


def nudge(scenario: Scenario, deadline: Deadline) -> Judgement:
    return Judgement(Tone.HELPED, "", [easiest_number(scenario, deadline).where])


def demonstration(scenario: Scenario, deadline: Deadline) -> Judgement:
    why = list(easiest_number(scenario, deadline).why)
    return Judgement(Tone.HELPED, gettext("Here is the easiest way on."), why, ends=True)


def agreement(scenario: Scenario, square: int) -> Judgement:
    slots = {"square": scenario.puzzle.name(square), "number": scenario.answer[square]}
    return Judgement(Tone.RIGHT, gettext("Yes, {square} is {number}.").format(**slots), [], ends=True)
