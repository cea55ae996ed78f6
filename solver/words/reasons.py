"""Clauses for what a step rules out, and for its evidence."""

from collections import defaultdict
from collections.abc import Iterable

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Reason, Step
from solver.language import clauses, gettext, listed, ngettext
from solver.words.phrases import names, the_number_at


def conclusion(puzzle: Puzzle, step: Step) -> str:
    """What a step removes: "C4 and D4 can’t be 3"."""
    numbers_at: dict[int, list[int]] = defaultdict(list)
    for square, number in step.remove:
        numbers_at[square].append(number)
    squares_of: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for square, numbers in numbers_at.items():
        squares_of[tuple(numbers)].append(square)
    return clauses([_cannot_be(puzzle, squares, numbers) for numbers, squares in squares_of.items()])


def ruled_out(puzzle: Puzzle, reasons: Iterable[Reason]) -> str:
    """Which ripples, and then which earlier steps, keep some numbers out of some squares."""
    groups: dict[tuple[bool, int, int | None], list[int]] = defaultdict(list)
    for square, number, _, source in reasons:
        groups[source is None, number, source].append(square)
    parts = []
    for (_, number, source), squares in sorted(groups.items()):
        slots = {"number": number, "squares": names(puzzle, squares)}
        if source is None:
            parts.append(gettext("{number} was ruled out earlier at {squares}").format(**slots))
        else:
            message = gettext("the {number} at {source} reaches {squares}")
            parts.append(message.format(source=puzzle.name(source), **slots))
    return clauses(parts)


def so(puzzle: Puzzle, step: Step) -> str:
    # Translators: the conclusion is a clause, such as "C4 can’t be 3".
    return gettext("So {conclusion}.").format(conclusion=conclusion(puzzle, step))


def with_evidence(puzzle: Puzzle, step: Step, claim: str) -> str:
    """Adds the evidence that takes some looking for. What a room already holds goes without saying."""
    reasons = [reason for reason in step.reasons if reason.cause != "room"]
    if not reasons:
        return claim
    # Translators: both slots hold whole clauses.
    return gettext("{claim} (since {reasons})").format(claim=claim, reasons=ruled_out(puzzle, reasons))


def targets(puzzle: Puzzle, step: Step) -> str:
    """The squares that lose a candidate."""
    return names(puzzle, sorted({square for square, _ in step.remove}))


def why_no_other_number(puzzle: Puzzle, step: Step) -> str:
    """What rules out each number of the step's one square."""
    parts = [_what_the_room_allows(step)]
    ripples = [r for r in step.reasons if r.cause == "ripple"]
    if sources := [the_number_at(puzzle, r.source, r.number) for r in ripples if r.source is not None]:
        # Translators: the sources are such as "the 2 at B1 and the 3 at C4", and "it" is a square.
        message = ngettext("{sources} reaches it", "{sources} reach it", len(sources))
        parts.append(message.format(sources=listed(sources)))
    if earlier := [reason.number for reason in step.reasons if reason.cause == "earlier step"]:
        message = ngettext(
            "{numbers} was ruled out there earlier", "{numbers} were ruled out there earlier", len(earlier)
        )
        parts.append(message.format(numbers=listed(earlier)))
    return clauses(parts)


def _cannot_be(puzzle: Puzzle, squares: list[int], numbers: Iterable[int]) -> str:
    message = ngettext("{squares} can’t be {numbers}", "{squares} can’t be {numbers}", len(squares))
    return message.format(squares=names(puzzle, squares), numbers=listed(numbers, "nor"))


def _what_the_room_allows(step: Step) -> str:
    if in_room := [reason.number for reason in step.reasons if reason.cause == "room"]:
        return gettext("its room already has {numbers}").format(numbers=listed(in_room))
    if len(step.room) == 1:
        return gettext("its room takes only 1")
    if len(step.room) == 2:
        return gettext("its room takes 1 and 2")
    return gettext("its room takes 1 to {size}").format(size=len(step.room))
