"""The techniques that see a pattern among the candidates.

Each sentence is a conclusion, a claim about the position with its evidence, and why the one follows.
"""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, gettext_lazy, listed
from solver.words.phrases import names, room_name
from solver.words.reasons import conclusion, targets, whichever_holds, with_evidence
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
    gist=gettext_lazy("Wherever a number goes in its room, it reaches the same square."),
    lesson=gettext_lazy(
        "You can use a number’s ripple before you know where the number is. Find the places that a room has "
        "left for it. If its ripple would reach a square outside the room from <em>every</em> one of them, "
        "that square can’t hold the number. The places are often in a line, but they need not be. This is "
        "the key to hard puzzles."
    ),
    task=gettext_lazy(
        "Find a number that would reach the same square from every place left for it in its room. Strike it "
        "out of that square."
    ),
    nudge=gettext_lazy(
        "Look at the shaded room at {room}. Where can its {number} go? Which square would it reach from "
        "every one of those places?"
    ),
    describe=_every_ripple,
)


def _naked_set(puzzle: Puzzle, step: Step) -> str:
    claim = gettext("In the same room, {squares} can hold only {numbers}").format(
        squares=names(puzzle, step.squares), numbers=listed(step.numbers, "or")
    )
    message = gettext(
        "{conclusion}. {claim}. They use those numbers up, and leave none for the rest of the room."
    )
    return message.format(**_clauses(puzzle, step, claim))


WORDS["naked set"] = TechniqueWords(
    name=gettext_lazy("naked set"),
    title=gettext_lazy("Naked set"),
    gist=gettext_lazy("Two squares with only the same two numbers use them up."),
    lesson=gettext_lazy(
        "Say two squares of a room can each be only 2 or 5. Then one is the 2 and the other the 5, so no "
        "other square of the room can be either. The same goes for three squares that have only three "
        "candidates between them, and so on. The set is “naked” because nothing else is in its squares."
    ),
    task=gettext_lazy(
        "Find two squares of a room with only two candidates between them, or three with only three. Strike "
        "one of those numbers out of another square of the room."
    ),
    nudge=gettext_lazy(
        "Look at the shaded room at {room}. Find {size} squares that have only {size} possible numbers "
        "between them. What does that leave for its other squares?"
    ),
    describe=_naked_set,
)


def _hidden_set(puzzle: Puzzle, step: Step) -> str:
    claim = gettext("The room’s {numbers} can go only in {squares}").format(
        numbers=listed(step.numbers), squares=names(puzzle, step.squares)
    )
    message = gettext(
        "{conclusion}. {claim}. They fill those squares, and leave no space for another number."
    )
    return message.format(**_clauses(puzzle, step, claim))


WORDS["hidden set"] = TechniqueWords(
    name=gettext_lazy("hidden set"),
    title=gettext_lazy("Hidden set"),
    gist=gettext_lazy("Two numbers that fit only the same two squares fill them."),
    lesson=gettext_lazy(
        "Say a room’s 2 and 5 both fit only the same two squares. Then they fill those squares, and no other "
        "number can go there. The same goes for three numbers that fit only three squares, and so on. The "
        "set is “hidden” among the other candidates of its squares."
    ),
    task=gettext_lazy(
        "Find two numbers that fit only the same two squares of a room, or three that fit only three. "
        "Strike any other number out of one of those squares."
    ),
    nudge=gettext_lazy(
        "Look at the shaded room at {room}. Find {size} numbers that have only {size} possible squares "
        "between them. Can anything else go in those squares?"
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
        "either": whichever_holds(puzzle, step, step.squares),
        **_clauses(puzzle, step, claim),
    }


def _shared_pair(puzzle: Puzzle, step: Step) -> str:
    return gettext(
        "{conclusion}. {claim}. They are too close to hold the same number, so one is {low} and the other "
        "{high}. It doesn’t matter which is which: {either}."
    ).format(**_pair_slots(puzzle, step))


WORDS["shared pair"] = TechniqueWords(
    name=gettext_lazy("shared pair"),
    title=gettext_lazy("Shared pair"),
    gist=gettext_lazy("Two close squares share two numbers, one each."),
    lesson=gettext_lazy(
        "Say two squares in different rooms can each be only 2 or 3, and are too close to hold the same "
        "number. Then one is the 2 and the other the 3. Try them both ways round. A candidate nearby that is "
        "ruled out both times can be struck out."
    ),
    task=gettext_lazy(
        "Find two squares in different rooms with the same two candidates, too close to hold the same "
        "number. Strike out a candidate that they rule out both ways round."
    ),
    nudge=gettext_lazy(
        "The shaded squares, {squares}, must be {low} and {high}, one each. Try them both ways round. What "
        "is ruled out nearby both times?"
    ),
    describe=_shared_pair,
)


def _loose_pair(puzzle: Puzzle, step: Step) -> str:
    return gettext(
        "{conclusion}. {claim}. They are too close for both to be {high}, so at least one is {low}. "
        "It doesn’t matter which: {either}."
    ).format(**_pair_slots(puzzle, step))


WORDS["loose pair"] = TechniqueWords(
    name=gettext_lazy("loose pair"),
    title=gettext_lazy("Loose pair"),
    gist=gettext_lazy("Two squares can’t both hold the higher number, so one holds the lower."),
    lesson=gettext_lazy(
        "Say two squares in a line can each be only 1 or 2, and have one square between them. Both could be "
        "1, but they are too close for both to be 2. So at least one is 1, and whichever it is, the square "
        "between them can’t be 1. It works for any two numbers, if the squares are too close for the higher "
        "but not for the lower."
    ),
    task=gettext_lazy(
        "Find two squares with the same two candidates, too close for both to hold the higher. Strike the "
        "lower out of a square where it is ruled out whichever of them holds it."
    ),
    nudge=gettext_lazy(
        "The shaded squares, {squares}, can each be only {low} or {high}. Can both be {high}? If not, which "
        "square nearby can’t be {low}?"
    ),
    describe=_loose_pair,
)
