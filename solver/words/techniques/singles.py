"""The techniques that place a number."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, gettext_lazy, ngettext
from solver.words.phrases import a_number, names
from solver.words.reasons import ruled_out, why_no_other_number
from solver.words.techniques.record import TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def _one_square_room(puzzle: Puzzle, step: Step) -> str:
    return gettext("{square} is 1: it is a room of one square.").format(square=names(puzzle, step.squares))


WORDS["one-square room"] = TechniqueWords(
    name=gettext_lazy("one-square room"),
    title=gettext_lazy("One-square room"),
    gist=gettext_lazy("A room of one square holds a 1."),
    lesson=gettext_lazy("A room of one square can hold only a 1. Fill these in before anything else."),
    task=gettext_lazy("Find a room of one square, and fill it."),
    nudge=gettext_lazy("Look at the shaded room at {room}. How many squares does it have?"),
    describe=_one_square_room,
)


def _single_square(puzzle: Puzzle, step: Step) -> str:
    square, number = names(puzzle, step.squares), step.numbers[0]
    if all(reason.cause == "room" for reason in step.reasons):
        return gettext(
            "{square} is {number}: it is the last free square of its room, which still needs {a_number}."
        ).format(square=square, number=number, a_number=a_number(number))
    return gettext("{square} is {number}, the only number left for it: {reasons}.").format(
        square=square, number=number, reasons=why_no_other_number(puzzle, step)
    )


WORDS["single square"] = TechniqueWords(
    name=gettext_lazy("single square"),
    title=gettext_lazy("Single square"),
    gist=gettext_lazy("Only one number still fits a square."),
    lesson=gettext_lazy(
        "Pick an empty square, and go through the numbers from 1 up to the size of its room. Skip those that "
        "the room already has, and those whose ripples reach the square. If only one is left, write it in."
    ),
    task=gettext_lazy("Find a square where only one number can go, and write it in."),
    nudge=gettext_lazy("Look at the shaded room at {room}. In one of its squares, only one number fits."),
    describe=_single_square,
)


def _only_place(puzzle: Puzzle, step: Step) -> str:
    number = step.numbers[0]
    slots = {"square": names(puzzle, step.squares), "number": number, "a_number": a_number(number)}
    sources = {reason.source for reason in step.reasons}
    if not sources:
        return gettext(
            "{square} is {number}: its room needs {a_number}, and this is its last free square."
        ).format(**slots)
    if len(sources) == 1 and (source := sources.pop()) is not None:
        others = [reason.square for reason in step.reasons]
        return ngettext(
            "{square} is {number}: its room needs {a_number}, and the {number} at {source} reaches the "
            "room’s other free square, {others}.",
            "{square} is {number}: its room needs {a_number}, and the {number} at {source} reaches the "
            "room’s other free squares, {others}.",
            len(others),
        ).format(source=puzzle.name(source), others=names(puzzle, others), **slots)
    return gettext(
        "{square} is {number}: its room needs {a_number}, and no other free square can take it, "
        "because {reasons}."
    ).format(reasons=ruled_out(puzzle, step.reasons), **slots)


WORDS["only place"] = TechniqueWords(
    name=gettext_lazy("only place"),
    title=gettext_lazy("Only place"),
    gist=gettext_lazy("A number fits only one square of its room."),
    lesson=gettext_lazy(
        "Instead of asking what fits a square, ask where a number fits. Pick a number that a room still "
        "needs. If ripples of that number reach all the room’s free squares but one, it goes in that one, "
        "even if other numbers would fit there too."
    ),
    task=gettext_lazy("Find a room where a missing number fits only one square, and write it there."),
    nudge=gettext_lazy("Look at the shaded room at {room}. Where can its {number} go?"),
    describe=_only_place,
)
