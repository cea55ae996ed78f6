"""Clauses for what a step rules out, and for its evidence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Reason, Step
from solver.language import clauses, gettext, listed, ngettext, pgettext
from solver.words.phrases import a_number, names, the_number_in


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
    groups: dict[tuple[bool, int, tuple[int, ...]], list[int]] = defaultdict(list)
    for reason in reasons:
        groups[not reason.sources, reason.number, reason.sources].append(reason.square)
    parts = []
    for (_, number, sources), squares in sorted(groups.items()):
        slots = {"number": number, "squares": names(puzzle, squares)}
        if sources:
            # Translators: the source is a square, or some such as "E7 or E9".
            message = gettext("the {number} at {source} reaches {squares}")
            parts.append(message.format(source=names(puzzle, sources, "or"), **slots))
        else:
            parts.append(gettext("{number} was ruled out earlier at {squares}").format(**slots))
    return _as_one(parts)


def whichever_holds(puzzle: Puzzle, step: Step, pair: Sequence[int]) -> str:
    """How each number that a step removes is ruled out, whichever of two squares holds it."""
    groups: dict[tuple[int, tuple[int, ...]], list[int]] = defaultdict(list)
    for target, number in step.remove:
        groups[number, tuple(s for s in pair if target in puzzle.ripple(s, number))].append(target)
    parts = []
    for (number, reaching), squares in sorted(groups.items()):
        if len(reaching) == 2:
            message = gettext("{a_number} at either {first} or {second} would reach {squares}")
        elif reaching:
            message = gettext(
                "{a_number} at {first} would reach {squares}, and one at {second} would be in the same room "
                "as {squares}"
            )
        else:
            message = gettext("{first} and {second} are both in the same room as {squares}")
        first, second = (puzzle.name(square) for square in sorted(pair, key=lambda s: (s not in reaching, s)))
        parts.append(
            message.format(
                a_number=a_number(number), first=first, second=second, squares=names(puzzle, squares)
            )
        )
    # Translators: between whole clauses that may have commas of their own.
    return pgettext("between long clauses", "; ").join(parts)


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
    ripples = [reason for reason in step.reasons if reason.cause != "room" and reason.sources]
    if sources := [the_number_in(puzzle, reason.sources, reason.number) for reason in ripples]:
        # Translators: the sources are such as "the 2 at B1 and the 3 at C4", and "it" is a square.
        message = ngettext("{sources} reaches it", "{sources} reach it", len(sources))
        parts.append(message.format(sources=listed(sources)))
    if earlier := [reason.number for reason in step.reasons if not reason.sources]:
        message = ngettext(
            "{numbers} was ruled out there earlier", "{numbers} were ruled out there earlier", len(earlier)
        )
        parts.append(message.format(numbers=listed(earlier)))
    return _as_one(parts)


def _as_one(reasons: Sequence[str]) -> str:
    """Reasons as one run, for a sentence that says "because" of them all."""
    *others, last = reasons
    if not others:
        return last
    # Translators: in Japanese each reason ends in 〜て, and the sentence around them adds いるからです.
    joined = pgettext("between reasons", ", ").join(others)
    return gettext("{reasons}, and {last}").format(reasons=joined, last=last)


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
