"""The techniques with two cases. Each is told in two stages: a claim about the position, then the cases."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, gettext_lazy, sentences
from solver.words.phrases import names, room_name
from solver.words.reasons import so, targets, with_evidence
from solver.words.techniques.record import TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def describe_stages(puzzle: Puzzle, step: Step) -> list[str]:
    claim, cases = {"squeeze": _squeeze, "lever": _lever, "wing": _wing}[step.technique](puzzle, step)
    # Translators: a whole clause, made a sentence.
    opening = gettext("{claim}.").format(claim=with_evidence(puzzle, step, claim))
    return [opening, sentences(cases, so(puzzle, step))]


def _fork(puzzle: Puzzle, step: Step) -> str:
    return sentences(*describe_stages(puzzle, step))


def _squeeze(puzzle: Puzzle, step: Step) -> tuple[str, str]:
    direct, pushing = step.cases
    claim = gettext(
        "The room at {room} must have its {number} in {squares}, and the room at {other_room} must have "
        "its {number} in {other_squares}"
    ).format(
        number=direct.number,
        room=room_name(puzzle, direct.squares),
        squares=names(puzzle, sorted(direct.squares + pushing.squares), "or"),
        other_room=room_name(puzzle, pushing.blocked),
        other_squares=names(puzzle, sorted(pushing.blocked + pushing.then_squares), "or"),
    )
    return claim, gettext(
        "From {squares}, the {number} of the room at {room} reaches {targets}. From {square}, it pushes that "
        "of the room at {other_room} to {pushed_to}, which reaches {targets} too."
    ).format(
        room=room_name(puzzle, direct.squares),
        other_room=room_name(puzzle, pushing.blocked),
        number=direct.number,
        squares=names(puzzle, direct.squares, "or"),
        square=names(puzzle, pushing.squares),
        pushed_to=names(puzzle, pushing.then_squares, "or"),
        targets=targets(puzzle, step),
    )


WORDS["squeeze"] = TechniqueWords(
    name=gettext_lazy("squeeze"),
    title=gettext_lazy("Squeeze"),
    gist=gettext_lazy("One of two rooms always reaches the same square."),
    lesson=gettext_lazy(
        "This is every ripple, with two rooms. A room’s number reaches a square from all of its places but "
        "one. From that one, it pushes a second room’s same number to places that do reach the square. So "
        "one of the two always reaches it. When an expert puzzle has you stuck, look for this."
    ),
    task=gettext_lazy(
        "Find two rooms that need the same number and get in each other’s way. Strike it out of a square "
        "that one of them always reaches."
    ),
    nudge=gettext_lazy(
        "Look at the shaded rooms at {room} and {other_room}. Their {number}s get in each other’s way. "
        "What does one of them always reach?"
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
        "If {square} is {high}, it reaches {target}. If it is {low}, it reaches "
        "{blocked}, and {target} must be {low}."
    ).format(
        target=targets(puzzle, step),
        blocked=names(puzzle, pushing.blocked),
        **slots,
    )


WORDS["lever"] = TechniqueWords(
    name=gettext_lazy("lever"),
    title=gettext_lazy("Lever"),
    gist=gettext_lazy("Both numbers of one square work against another square."),
    lesson=gettext_lazy(
        "A square with two candidates lies near another room. Its higher number reaches a square of that "
        "room. Its lower number falls short, but reaches all the room’s other places for the lower number, "
        "which is forced into that same square. Either way, that square can’t hold the higher number."
    ),
    task=gettext_lazy(
        "Find a square with two numbers. The higher reaches a square of another room, and the lower forces "
        "that same square. Strike the higher out there."
    ),
    nudge=gettext_lazy(
        "Look at {square} and the room at {room}, shaded. What does each of that square’s two candidates do "
        "to the room?"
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
        "If {square} is {low}, {first} is {number}. If it is {high}, {second} is "
        "{number}. Either one rules out {number} at {targets}."
    ).format(targets=targets(puzzle, step), **slots)


WORDS["wing"] = TechniqueWords(
    name=gettext_lazy("wing"),
    title=gettext_lazy("Wing"),
    gist=gettext_lazy("Either number of one square forces the same number nearby."),
    lesson=gettext_lazy(
        "Three squares have two candidates each. Whichever number the middle one takes, it leaves one of the "
        "other two with the same third number. A square where both of those would rule that number out can’t "
        "hold it. Sudoku players know this as the XY-wing."
    ),
    task=gettext_lazy(
        "Find a square with two numbers, each of which forces the same third number nearby. Strike that "
        "third number out where both would rule it out."
    ),
    nudge=gettext_lazy(
        "Look at {squares}, shaded. Each has two candidates. Try both at {square}: what do the others become?"
    ),
    describe=_fork,
)
