"""The techniques with two cases. Each is told in two stages: a claim about the position, then the cases."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, gettext_lazy, sentences
from solver.words.phrases import names, room_name
from solver.words.reasons import conclusion, targets, whichever_holds, with_evidence
from solver.words.techniques.record import TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def describe_stages(puzzle: Puzzle, step: Step, *, is_drawn: bool = True) -> list[str]:
    """If the step is drawn beside its words, they tell two rooms apart by how they look."""
    if step.technique == "squeeze":
        claim, cases = _squeeze(puzzle, step, is_drawn)
    else:
        claim, cases = {"lever": _lever, "wing": _wing}[step.technique](puzzle, step)
    # Translators: a whole clause, made a sentence.
    opening = gettext("{claim}.").format(claim=with_evidence(puzzle, step, claim))
    # Translators: the conclusion is a clause, such as "C4 can’t be 3".
    ending = gettext("Either way, {conclusion}.").format(conclusion=conclusion(puzzle, step))
    return [opening, sentences(cases, ending)]


def _fork(puzzle: Puzzle, step: Step) -> str:
    return sentences(*describe_stages(puzzle, step, is_drawn=False))


def _squeeze(puzzle: Puzzle, step: Step, is_drawn: bool) -> tuple[str, str]:
    direct, pushing = step.cases
    if is_drawn:
        rooms = gettext("the shaded room’s {number}"), gettext("the striped room’s {number}")
    else:
        rooms = (gettext("the {number} of the room at {room}"),) * 2
    first, second = (
        message.format(number=number, room=room_name(puzzle, squares))
        for message, (number, squares) in zip(rooms, step.places, strict=True)
    )
    # Translators: first and second are such as "the shaded room’s 5", here and in the next message.
    claim = gettext(
        "Two rooms matter here: {first} must go in {squares}, and {second} in {other_squares}"
    ).format(
        first=first,
        second=second,
        squares=names(puzzle, step.places[0].squares, "or"),
        other_squares=names(puzzle, step.places[1].squares, "or"),
    )
    return claim, gettext(
        "If {first} is in {squares}, it reaches {targets}. If it is in {square}, it reaches {blocked}, so "
        "{second} must go in {pushed_to}, and reaches {targets} from there."
    ).format(
        first=first,
        second=second,
        squares=names(puzzle, direct.squares, "or"),
        square=names(puzzle, pushing.squares),
        blocked=names(puzzle, pushing.blocked),
        pushed_to=names(puzzle, pushing.then_squares, "or"),
        targets=targets(puzzle, step),
    )


WORDS["squeeze"] = TechniqueWords(
    name=gettext_lazy("squeeze"),
    title=gettext_lazy("Squeeze"),
    gist=gettext_lazy("Two rooms need the same number, and one or the other must reach a square."),
    lesson=gettext_lazy(
        "Sometimes “every ripple” just fails: a room’s number would reach a square from all of its places "
        "but one. So try it in that one place. If its ripple then leaves a second room only places from "
        "which <em>that</em> room’s number reaches the square, the square is reached either way, and can’t "
        "hold the number. When an expert puzzle has you stuck, look for this."
    ),
    task=gettext_lazy(
        "Find a number that reaches a square from all its places but one, and from that one pushes a second "
        "room’s to places that do. Strike it out of that square."
    ),
    nudge=gettext_lazy(
        "The shaded room at {room} and the striped room at {other_room} each need {a_number}. Try the ways "
        "to place both. Which other square does {a_number} reach every time?"
    ),
    describe=_fork,
)


def _lever(puzzle: Puzzle, step: Step) -> tuple[str, str]:
    direct, pushing = step.cases
    slots = {"square": names(puzzle, direct.squares), "low": pushing.number, "high": direct.number}
    claim = gettext(
        "{square} can hold only {low} or {high}, and the room at {room} must have its {low} in {squares}"
    ).format(
        room=room_name(puzzle, pushing.blocked),
        squares=names(puzzle, sorted(pushing.blocked + pushing.then_squares), "or"),
        **slots,
    )
    return claim, gettext(
        "If {square} is {high}, it reaches {target}. If it is {low}, it reaches {blocked}, so the room’s "
        "{low} must go in {target}."
    ).format(
        target=targets(puzzle, step),
        blocked=names(puzzle, pushing.blocked),
        **slots,
    )


WORDS["lever"] = TechniqueWords(
    name=gettext_lazy("lever"),
    title=gettext_lazy("Lever"),
    gist=gettext_lazy("One of a square’s two numbers reaches another square, and the other fills it."),
    lesson=gettext_lazy(
        "Say a square can be only 1 or 3. As a 3, it reaches a certain square in another room, which then "
        "can’t be 3. As a 1, it falls short of that square, but reaches the room’s other places for a 1, so "
        "the 1 must go in that very square. Either way, that square can’t be 3. It works for any lower and "
        "higher number."
    ),
    task=gettext_lazy(
        "Find a square with two candidates. The higher would reach a square of another room, and the lower "
        "would force that room’s own into it. Strike the higher out there."
    ),
    nudge=gettext_lazy(
        "The framed square, {square}, can be only {low} or {high}. Try each. Which square of the shaded room "
        "at {room} can’t be {high} either way?"
    ),
    describe=_fork,
)


def _wing(puzzle: Puzzle, step: Step) -> tuple[str, str]:
    one, other = step.cases
    slots = {
        "square": names(puzzle, one.squares),
        "first": names(puzzle, one.then_squares),
        "second": names(puzzle, other.then_squares),
        "low": one.number,
        "high": other.number,
        "number": one.then_number,
    }
    claim = gettext(
        "{square} can hold only {low} or {high}, {first} only {low} or {number}, and {second} only {high} or "
        "{number}"
    ).format(**slots)
    return claim, gettext(
        "If {square} is {low}, that leaves only {number} for {first}. If it is {high}, that leaves only "
        "{number} for {second}. It doesn’t matter which: {either}."
    ).format(either=whichever_holds(puzzle, step, one.then_squares + other.then_squares), **slots)


WORDS["wing"] = TechniqueWords(
    name=gettext_lazy("wing"),
    title=gettext_lazy("Wing"),
    gist=gettext_lazy("Whichever number a square takes, one of two others gets the same third number."),
    lesson=gettext_lazy(
        "Say a square can be only 1 or 2. If it is 1, a square nearby that is 1 or 3 must be 3. If it is 2, "
        "another that is 2 or 3 must be 3. So one of those two is a 3, and you can strike 3 out of any "
        "square where it is ruled out in both cases. Sudoku players know this as the XY-wing."
    ),
    task=gettext_lazy(
        "Find a square with two candidates, each of which would leave a square nearby with the same third "
        "number. Strike that number out where it is ruled out in both cases."
    ),
    nudge=gettext_lazy(
        "The shaded squares, {squares}, have two possible numbers each. Try both at {square}. Which number "
        "turns up in one of the other two each time, and where does that rule it out?"
    ),
    describe=_fork,
)
