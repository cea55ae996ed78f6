"""The techniques that see a pattern among the candidates.

Each sentence is a conclusion, a claim about the position with its evidence, and why the one follows.
"""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, gettext_lazy, listed
from solver.words.phrases import names, room_name
from solver.words.reasons import conclusion, targets, with_evidence
from solver.words.techniques.record import TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def _clauses(puzzle: Puzzle, step: Step, claim: str) -> dict[str, str]:
    return {"conclusion": conclusion(puzzle, step), "claim": with_evidence(puzzle, step, claim)}


def _every_ripple(puzzle: Puzzle, step: Step) -> str:
    claim = gettext("In the room at {room}, the {number} must go in {squares}").format(
        room=room_name(puzzle, step.room), number=step.numbers[0], squares=names(puzzle, step.squares, "or")
    )
    if len(step.squares) == 2:
        # Translators: the conclusion and the claim are whole clauses.
        message = gettext("{conclusion}. {claim}. From either of those places, its ripple reaches {squares}.")
    else:
        message = gettext("{conclusion}. {claim}. From each of those places, its ripple reaches {squares}.")
    return message.format(squares=targets(puzzle, step), **_clauses(puzzle, step, claim))


WORDS["every ripple"] = TechniqueWords(
    name=gettext_lazy("every ripple"),
    title=gettext_lazy("Every ripple"),
    gist=gettext_lazy("Wherever a room puts a number, its ripple reaches the same square."),
    lesson=gettext_lazy(
        "You can use a number’s ripple before you know where the number is. List its possible places in a "
        "room. A square that the ripple reaches from <em>every</em> one of them can’t hold that number. The "
        "places are often in a line, but they need not be. This is the key to hard puzzles."
    ),
    task=gettext_lazy(
        "Find a room whose number reaches the same outside square wherever it goes. Strike that number out "
        "of that square."
    ),
    nudge=gettext_lazy(
        "Look at the shaded room at {room}. Wherever its {number} goes, what must the ripple reach?"
    ),
    describe=_every_ripple,
)


def _naked_set(puzzle: Puzzle, step: Step) -> str:
    claim = gettext("In the same room, {squares} can hold only {numbers}").format(
        squares=names(puzzle, step.squares), numbers=listed(step.numbers, "or")
    )
    message = gettext("{conclusion}. {claim}. Between them they use those numbers up.")
    return message.format(**_clauses(puzzle, step, claim))


WORDS["naked set"] = TechniqueWords(
    name=gettext_lazy("naked set"),
    title=gettext_lazy("Naked set"),
    gist=gettext_lazy("Two squares of a room use up two numbers."),
    lesson=gettext_lazy(
        "If two squares of a room have the same two candidates and no others, they use those numbers up, so "
        "the rest of the room can’t have them. The same goes for three squares that share three numbers, and "
        "so on."
    ),
    task=gettext_lazy(
        "Find two squares of a room that hold only the same two numbers, or three that hold only three. "
        "Strike one of those numbers out of another square of the room."
    ),
    nudge=gettext_lazy("Look at the shaded room at {room}. Some of its squares use up the same few numbers."),
    describe=_naked_set,
)


def _hidden_set(puzzle: Puzzle, step: Step) -> str:
    claim = gettext("The room’s {numbers} can go only in {squares}").format(
        numbers=listed(step.numbers), squares=names(puzzle, step.squares)
    )
    message = gettext("{conclusion}. {claim}. That leaves no space for anything else.")
    return message.format(**_clauses(puzzle, step, claim))


WORDS["hidden set"] = TechniqueWords(
    name=gettext_lazy("hidden set"),
    title=gettext_lazy("Hidden set"),
    gist=gettext_lazy("Two numbers of a room use up two squares."),
    lesson=gettext_lazy(
        "If two numbers fit only the same two squares of a room, those squares are spoken for, and lose "
        "their other candidates. Again, it works for three or more."
    ),
    task=gettext_lazy(
        "Find two numbers that fit only the same two squares of a room, or three that fit only three. "
        "Strike any other number out of one of those squares."
    ),
    nudge=gettext_lazy(
        "Look at the shaded room at {room}. Some of its numbers fit only the same few squares."
    ),
    describe=_hidden_set,
)


def _pair_slots(puzzle: Puzzle, step: Step) -> dict[str, object]:
    low, high = step.numbers
    claim = gettext("{squares} can hold only {low} or {high}").format(
        squares=names(puzzle, step.squares), low=low, high=high
    )
    return {
        "low": low,
        "high": high,
        "squares": targets(puzzle, step),
        **_clauses(puzzle, step, claim),
    }


def _shared_pair(puzzle: Puzzle, step: Step) -> str:
    return gettext(
        "{conclusion}. {claim}. They are too close to be equal, so one is {low} and the other {high}. "
        "Either way round, by sharing a room or by a ripple, they rule out {numbers} at {squares}."
    ).format(numbers=listed(sorted({number for _, number in step.remove})), **_pair_slots(puzzle, step))


WORDS["shared pair"] = TechniqueWords(
    name=gettext_lazy("shared pair"),
    title=gettext_lazy("Shared pair"),
    gist=gettext_lazy("Two close squares share two numbers, one each."),
    lesson=gettext_lazy(
        "Two squares in different rooms have the same two candidates, and are too close to be equal. So one "
        "holds each number. Whatever is ruled out both ways round is ruled out for good."
    ),
    task=gettext_lazy(
        "Find two squares with the same two numbers, too close to be equal. Strike out a number that they "
        "rule out either way round."
    ),
    nudge=gettext_lazy(
        "Look at {squares}, shaded. They have the same two candidates, and can’t be equal. What follows "
        "either way round?"
    ),
    describe=_shared_pair,
)


def _loose_pair(puzzle: Puzzle, step: Step) -> str:
    return gettext(
        "{conclusion}. {claim}. They are too close for both to be {high}, so at least one is {low}. "
        "Whichever it is, that rules out {low} at {squares}."
    ).format(**_pair_slots(puzzle, step))


WORDS["loose pair"] = TechniqueWords(
    name=gettext_lazy("loose pair"),
    title=gettext_lazy("Loose pair"),
    gist=gettext_lazy("Of two squares, at least one holds the lower number."),
    lesson=gettext_lazy(
        "Two squares have the same two candidates, but lie a little further apart: both could hold the lower "
        "number, but not both the higher. So at least one holds the lower, and a square where each would "
        "rule it out can’t. Often that is the square between two that are 1 or 2."
    ),
    task=gettext_lazy(
        "Find two squares with the same two numbers, too close for both to be the higher. Strike the lower "
        "out of a square where either would rule it out."
    ),
    nudge=gettext_lazy(
        "Look at {squares}, shaded. They have the same two candidates. Can both hold the higher?"
    ),
    describe=_loose_pair,
)
