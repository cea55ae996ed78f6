"""A step, told whole or one link at a time, and the nudge towards it."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import NO_NUMBER, NO_PLACE, SUPPOSE, Step
from solver.language import gettext
from solver.words.phrases import a_number, names, room_name, sentences
from solver.words.reasons import conclusion, ruled_out, why_no_other_number
from solver.words.techniques import WORDS


def describe(puzzle: Puzzle, step: Step) -> str:
    return WORDS[step.technique].describe(puzzle, step)


def describe_links(puzzle: Puzzle, step: Step) -> list[str]:
    """A text for each link of a chain. The last ends with what the chain shows."""
    *others, last = (describe_link(puzzle, link) for link in step.links)
    # Translators: the conclusion is a clause, such as "C4 can’t be 3".
    return [*others, sentences(last, gettext("So {conclusion}.").format(conclusion=conclusion(puzzle, step)))]


def describe_link(puzzle: Puzzle, link: Step) -> str:
    if link.technique == SUPPOSE:
        return gettext("Suppose that {square} were {number}.").format(
            square=names(puzzle, link.squares), number=link.numbers[0]
        )
    if link.technique == NO_NUMBER:
        return gettext("Then no number fits {square}: {reasons}.").format(
            square=names(puzzle, link.squares), reasons=why_no_other_number(puzzle, link)
        )
    if link.technique == NO_PLACE:
        reasons = ruled_out(puzzle, link.reasons) if link.reasons else gettext("all its squares are taken")
        # Translators: a_number is the message "a {number}".
        return gettext("Then the room at {room} has no place for {a_number}: {reasons}.").format(
            room=room_name(puzzle, link), a_number=a_number(link.numbers[0]), reasons=reasons
        )
    # Translators: the sentence starts with the name of a square, as in "C4 is 3, the only number left".
    return gettext("Then {sentence}").format(sentence=describe(puzzle, link))


def nudge(puzzle: Puzzle, step: Step, shaded: tuple[int, ...]) -> str:
    """Where to look for a step, without giving it away."""
    return str(WORDS[step.technique].nudge).format(
        room=puzzle.name(shaded[0]), squares=names(puzzle, shaded), number=step.numbers[0]
    )
