"""The techniques that suppose a number and see it fail: chains, and search."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import NO_NUMBER, Step
from solver.engine.techniques import ONLY_PLACE
from solver.language import clauses, gettext, gettext_lazy
from solver.words.phrases import a_number, names, room_name
from solver.words.reasons import conclusion
from solver.words.techniques.record import TRY_EACH_NUMBER, TechniqueWords

WORDS: dict[str, TechniqueWords] = {}


def _chain(puzzle: Puzzle, step: Step) -> str:
    _, *forced, end = step.links
    links = clauses([*(_forced(puzzle, link) for link in forced), _dead_end(puzzle, end)])
    # Translators: the conclusion is a clause, such as "C4 can’t be 3", and so is each link.
    message = gettext("{conclusion}. If it were, {links}.")
    return message.format(conclusion=conclusion(puzzle, step), links=links)


def _forced(puzzle: Puzzle, link: Step) -> str:
    if link.technique == ONLY_PLACE.key:
        message = gettext("{square} would be {number} (its room’s only place for it)")
    else:
        message = gettext("{square} would be {number} (the only number left for it)")
    return message.format(square=names(puzzle, link.squares), number=link.numbers[0])


def _dead_end(puzzle: Puzzle, link: Step) -> str:
    if link.technique == NO_NUMBER:
        return gettext("then no number would fit {square}").format(square=names(puzzle, link.squares))
    # Translators: a_number is the message "a {number}".
    return gettext("then the room at {room} would have no place for {a_number}").format(
        room=room_name(puzzle, link), a_number=a_number(link.numbers[0])
    )


WORDS["chain"] = TechniqueWords(
    name=gettext_lazy("chain"),
    title=gettext_lazy("Chain"),
    lesson=gettext_lazy(
        "Suppose a candidate is right, and follow what it forces. If a square is left with no number, or a "
        "room with no place for one, the candidate was wrong. Squares with two candidates make the best "
        "starts. Our expert puzzles never need more than four forced numbers, few enough to hold in your "
        "head."
    ),
    task=gettext_lazy("Find a candidate that leads to a dead end within four forced numbers."),
    nudge=TRY_EACH_NUMBER,
    describe=_chain,
)

WORDS["long chain"] = TechniqueWords(
    name=gettext_lazy("long chain"),
    title=gettext_lazy("Long chain"),
    lesson=gettext_lazy(
        "The same idea, with five or more forced numbers. No puzzle of ours needs one, but one from a book "
        "might. Set a checkpoint first, so that you can write the chain down and come back."
    ),
    task=gettext_lazy("Find a candidate that leads to a dead end, however long it takes."),
    nudge=TRY_EACH_NUMBER,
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
    lesson=gettext_lazy(
        "A few puzzles from elsewhere defeat all of these. The solver then has the computer try every way of "
        "finishing the grid, and says so. That step is certain, but there is nothing in it to practise."
    ),
    task=None,
    nudge=TRY_EACH_NUMBER,
    describe=_search,
)
