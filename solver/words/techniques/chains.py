"""The techniques that suppose a number and see it fail: chains, and search."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import NO_NUMBER, NO_PLACE, SUPPOSE, Step
from solver.engine.techniques import ONLY_PLACE
from solver.language import gettext, gettext_lazy, sentences
from solver.words.phrases import a_number, names, room_name
from solver.words.reasons import conclusion, ruled_out, why_no_other_number
from solver.words.techniques.record import TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def describe_links(puzzle: Puzzle, step: Step) -> list[str]:
    """A text for each link of a chain, numbered as on the board. The last ends with what the chain shows."""
    # Translators: a link of a chain, after the number that marks it on the board.
    numbered = gettext("({index}) {sentence}")
    *others, last = (
        numbered.format(index=index, sentence=describe_link(puzzle, link))
        for index, link in enumerate(step.links, 1)
    )
    # Translators: the conclusion is a clause, such as "C4 can’t be 3".
    ending = gettext("That is impossible, so {conclusion}.").format(conclusion=conclusion(puzzle, step))
    return [*others, sentences(last, ending)]


def describe_link(puzzle: Puzzle, link: Step) -> str:
    """Each says "would", since it may be read alone, and a supposed number must not pass for a fact."""
    if link.technique == NO_PLACE:
        reasons = ruled_out(puzzle, link.reasons) if link.reasons else gettext("all its squares are taken")
        # Translators: a_number is the message "a {number}".
        return gettext("Then the room at {room} would have no place for {a_number}: {reasons}.").format(
            room=room_name(puzzle, link.room), a_number=a_number(link.numbers[0]), reasons=reasons
        )
    square = names(puzzle, link.squares)
    if link.technique == NO_NUMBER:
        message = gettext("Then no number would fit {square}: {reasons}.")
        return message.format(square=square, reasons=why_no_other_number(puzzle, link))
    reasons = ""
    if link.technique == SUPPOSE:
        message = gettext("Suppose that {square} were {number}.")
    elif all(reason.cause == "room" for reason in link.reasons):
        message = gettext("Then {square} would be {number}, as the last free square of its room.")
    elif link.technique == ONLY_PLACE.key:
        message = gettext("Then {square} would be {number}, as its room’s only place for one: {reasons}.")
        reasons = ruled_out(puzzle, link.reasons)
    else:
        message = gettext("Then {square} would be {number}, the only number left for it: {reasons}.")
        reasons = why_no_other_number(puzzle, link)
    return message.format(square=square, number=link.numbers[0], reasons=reasons)


def _chain(puzzle: Puzzle, step: Step) -> str:
    return sentences(*describe_links(puzzle, step))


WORDS["chain"] = TechniqueWords(
    name=gettext_lazy("chain"),
    title=gettext_lazy("Chain"),
    gist=gettext_lazy("Suppose a number, and follow it to a dead end."),
    lesson=gettext_lazy(
        "Suppose a candidate is right, and follow what it forces. If a square is left with no number, or a "
        "room with no place for one, the candidate was wrong. Squares with two candidates make the best "
        "starts. Our expert puzzles never need more than four forced numbers, few enough to hold in your "
        "head."
    ),
    task=gettext_lazy(
        "Find a candidate that would lead to a dead end after at most four forced numbers, and strike it out."
    ),
    nudge=gettext_lazy(
        "Suppose that the shaded square, {square}, were {number}. Follow the few numbers that this forces, "
        "until something no longer fits."
    ),
    describe=_chain,
)

WORDS["long chain"] = TechniqueWords(
    name=gettext_lazy("long chain"),
    title=gettext_lazy("Long chain"),
    gist=gettext_lazy("A chain that takes five or more forced numbers."),
    lesson=gettext_lazy(
        "Suppose a candidate is right, as in any chain, but follow five or more forced numbers before the "
        "dead end. No puzzle of ours needs this, but one from a book might. Set a checkpoint first, so that "
        "you can write the chain down and come back."
    ),
    task=gettext_lazy(
        "Find a candidate that would lead to a dead end, however long it takes, and strike it out."
    ),
    nudge=gettext_lazy(
        "Suppose that the shaded square, {square}, were {number}. Follow what this forces, until something "
        "no longer fits. It is a long way, so set a checkpoint first."
    ),
    describe=_chain,
)


def _search(puzzle: Puzzle, step: Step) -> str:
    return gettext(
        "{conclusion}. We found no short reason for this: a computer search showed that the grid can’t be "
        "finished that way."
    ).format(conclusion=conclusion(puzzle, step))


WORDS["search"] = TechniqueWords(
    name=gettext_lazy("search"),
    title=gettext_lazy("When the solver says “search”"),
    gist=gettext_lazy("What the solver does when nothing else works."),
    lesson=gettext_lazy(
        "A few puzzles from elsewhere defeat every technique in this guide. The solver then has the computer "
        "try every way of finishing the grid, and says so. That step is certain, but there is nothing in it "
        "to practise."
    ),
    task=None,
    nudge=gettext_lazy(
        "Look at the shaded square, {square}. We found no short reason here: it takes a computer search."
    ),
    describe=_search,
)
