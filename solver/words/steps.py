"""Steps, broken rules and verdicts in plain English."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from solver.engine.puzzle import Puzzle
from solver.engine.rules import Breach, breaches
from solver.engine.steps import NO_NUMBER, NO_PLACE, SUPPOSE, Reason, Step
from solver.engine.verdicts import Result, Verdict

_MOST_NAMES = 12


def describe(puzzle: Puzzle, step: Step) -> str:
    return _DESCRIBE[step.technique](puzzle, step)


def describe_link(puzzle: Puzzle, link: Step) -> str:
    """One link of a chain, told on its own."""
    name = puzzle.name(link.squares[0]) if link.squares else ""
    if link.technique == SUPPOSE:
        return f"Suppose that {name} were {link.numbers[0]}."
    if link.technique == NO_NUMBER:
        return f"Then no number fits {name}: {_why_no_other_number(puzzle, link)}."
    if link.technique == NO_PLACE:
        why = _ruled_out(puzzle, link.reasons)
        return f"Then {_room(puzzle, link)} has no place for {_a(link.numbers[0])}: {why}."
    return f"Then {describe(puzzle, link)}"


def conclusion(puzzle: Puzzle, step: Step) -> str:
    """What a step removes: "C4 and D4 can’t be 3"."""
    numbers_at: dict[int, list[int]] = defaultdict(list)
    for square, number in step.remove:
        numbers_at[square].append(number)
    squares_of: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for square, numbers in numbers_at.items():
        squares_of[tuple(numbers)].append(square)
    return _clauses([f"{names(puzzle, ss)} can’t be {listed(ns, 'or')}" for ns, ss in squares_of.items()])


def describe_breach(puzzle: Puzzle, breach: Breach) -> str:
    where, number = names(puzzle, breach.squares), breach.number
    if breach.rule == "too big":
        size = len(puzzle.room_at(breach.squares[0]))
        return f"The {number} at {where} is too big for its room of {plural(size, 'square')}."
    if breach.rule == "room":
        return f"{where} are both {number}, and a room holds each number once."
    first, second = breach.squares
    between = (second - first if second - first < puzzle.width else (second - first) // puzzle.width) - 1
    need = plural(number, "square")
    return f"The {number}s at {where} need {need} between them, and have {between or 'none'}."


def describe_result(puzzle: Puzzle, result: Result) -> str:
    if result.verdict is Verdict.UNIQUE:
        late = "" if result.complete else " Time ran out before it was all explained."
        return f"This puzzle has exactly one solution.{late}"
    if result.verdict is Verdict.MULTIPLE:
        return _multiple(puzzle, result)
    if result.verdict is Verdict.NONE:
        late = "" if result.complete else " Time ran out before that could be narrowed further."
        return f"This puzzle has no solution. {_fault(puzzle, result)}{late}"
    proved = sum(map(bool, result.proved or ())) - sum(map(bool, puzzle.givens))
    known = (
        "one solution was found, but there may be more" if result.solution else "no solution was found yet"
    )
    return f"Time ran out: {known}. Deduction alone settled {plural(proved, 'square')}."


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def names(puzzle: Puzzle, squares: Iterable[int], conjunction: str = "and") -> str:
    return listed(map(puzzle.name, squares), conjunction)


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def _a(number: int) -> str:
    return f"an {number}" if number in (8, 11, 18) else f"a {number}"


def _clauses(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])}, and {parts[-1]}"


def shortened(items: Sequence[str]) -> str:
    extra = len(items) - _MOST_NAMES
    return listed([*items[:_MOST_NAMES], f"{extra} more"] if extra > 1 else items)


def _room(puzzle: Puzzle, step: Step) -> str:
    return f"the room at {puzzle.name((step.squares or step.room)[0])}"


def _ruled_out(puzzle: Puzzle, reasons: Iterable[Reason]) -> str:
    groups: dict[tuple[bool, int, int | None, str], list[int]] = defaultdict(list)
    for square, number, cause, source in reasons:
        groups[source is None, number, source, cause].append(square)
    parts = []
    for (_, number, source, why), squares in sorted(groups.items()):
        where = names(puzzle, squares)
        if source is None:
            parts.append(f"{number} was ruled out earlier at {where}")
        else:
            verb = "shares a room with" if why == "room" else "reaches"
            parts.append(f"the {number} at {puzzle.name(source)} {verb} {where}")
    return _clauses(parts) if parts else "all its squares are taken"


def _because(puzzle: Puzzle, step: Step) -> str:
    """The evidence that takes some looking for. What a room already holds goes without saying."""
    reasons = [reason for reason in step.reasons if reason.cause != "room"]
    return f" (since {_ruled_out(puzzle, reasons)})" if reasons else ""


def _why_no_other_number(puzzle: Puzzle, step: Step) -> str:
    parts = []
    if in_room := [reason.number for reason in step.reasons if reason.cause == "room"]:
        parts.append(f"its room already has {listed(in_room)}")
    else:
        size = len(step.room)
        parts.append(
            f"its room takes {'only 1' if size == 1 else '1 and 2' if size == 2 else f'1 to {size}'}"
        )
    ripples = [r for r in step.reasons if r.cause == "ripple" and r.source is not None]
    if sources := [f"the {r.number} at {puzzle.name(r.source or 0)}" for r in ripples]:
        parts.append(f"{listed(sources)} {'reaches' if len(sources) == 1 else 'reach'} it")
    if earlier := [reason.number for reason in step.reasons if reason.cause == "earlier step"]:
        parts.append(f"{listed(earlier)} {'was' if len(earlier) == 1 else 'were'} ruled out there earlier")
    return _clauses(parts)


def _one_square_room(puzzle: Puzzle, step: Step) -> str:
    return f"{names(puzzle, step.squares)} is 1: it is a room of one square."


def _single_square(puzzle: Puzzle, step: Step) -> str:
    name, number = names(puzzle, step.squares), step.numbers[0]
    if all(reason.cause == "room" for reason in step.reasons):
        return f"{name} is {number}: it is the last free square of its room, which still needs {_a(number)}."
    return f"{name} is {number}, the only number left for it: {_why_no_other_number(puzzle, step)}."


def _only_place(puzzle: Puzzle, step: Step) -> str:
    number = step.numbers[0]
    start = f"{names(puzzle, step.squares)} is {number}: its room needs {_a(number)}, and"
    sources = {reason.source for reason in step.reasons}
    if not sources:
        return f"{start} this is its last free square."
    if len(sources) == 1 and (source := sources.pop()) is not None:
        others = [reason.square for reason in step.reasons]
        noun = "square" if len(others) == 1 else "squares"
        reach = f"the {number} at {puzzle.name(source)} reaches the room’s other free {noun}"
        return f"{start} {reach}, {names(puzzle, others)}."
    return f"{start} no other free square can take it, because {_ruled_out(puzzle, step.reasons)}."


def _every_ripple(puzzle: Puzzle, step: Step) -> str:
    each = "either" if len(step.squares) == 2 else "each"
    places = names(puzzle, step.squares, "or")
    targets = names(puzzle, (square for square, _ in step.remove))
    return (
        f"{conclusion(puzzle, step)}. In {_room(puzzle, step)}, the {step.numbers[0]} must go in {places}"
        f"{_because(puzzle, step)}. From {each} of those places, its ripple reaches {targets}."
    )


def _naked_set(puzzle: Puzzle, step: Step) -> str:
    return (
        f"{conclusion(puzzle, step)}. In the same room, {names(puzzle, step.squares)} can hold only "
        f"{listed(step.numbers, 'or')}{_because(puzzle, step)}. Between them they use those numbers up."
    )


def _hidden_set(puzzle: Puzzle, step: Step) -> str:
    return (
        f"{conclusion(puzzle, step)}. The room’s {listed(step.numbers)} can go only in "
        f"{names(puzzle, step.squares)}{_because(puzzle, step)}. That leaves no space for anything else."
    )


def _shared_pair(puzzle: Puzzle, step: Step) -> str:
    low, high = step.numbers
    removed = listed(sorted({number for _, number in step.remove}))
    targets = names(puzzle, sorted({square for square, _ in step.remove}))
    return (
        f"{conclusion(puzzle, step)}. {names(puzzle, step.squares)} can hold only {low} or {high}"
        f"{_because(puzzle, step)}. They are too close to be equal, so one is {low} and the other {high}. "
        f"Either way round, that rules out {removed} at {targets}."
    )


def _chain(puzzle: Puzzle, step: Step) -> str:
    _, *forced, end = step.links
    parts = []
    for link in forced:
        why = (
            "its room’s only place for it"
            if link.technique == "only place"
            else "the only number left for it"
        )
        parts.append(f"{names(puzzle, link.squares)} would be {link.numbers[0]} ({why})")
    if end.technique == NO_NUMBER:
        parts.append(f"then no number would fit {names(puzzle, end.squares)}")
    else:
        parts.append(f"then {_room(puzzle, end)} would have no place for {_a(end.numbers[0])}")
    return f"{conclusion(puzzle, step)}. If it were, {_clauses(parts)}."


def _search(puzzle: Puzzle, step: Step) -> str:
    return (
        f"{conclusion(puzzle, step)}. We found no short reason for this: a computer search showed that the "
        "grid can’t be finished that way."
    )


_DESCRIBE: dict[str, Callable[[Puzzle, Step], str]] = {
    "one-square room": _one_square_room,
    "single square": _single_square,
    "only place": _only_place,
    "every ripple": _every_ripple,
    "naked set": _naked_set,
    "hidden set": _hidden_set,
    "shared pair": _shared_pair,
    "chain": _chain,
    "long chain": _chain,
    "search": _search,
}


def _multiple(puzzle: Puzzle, result: Result) -> str:
    undecided = shortened([puzzle.name(square) for square in result.undecided])
    text = f"This puzzle has more than one solution: {undecided} are undecided."
    if result.suggested_givens:
        givens = shortened([f"{number} at {puzzle.name(s)}" for s, number in result.suggested_givens])
        return f"{text} Giving {givens} would leave only one."
    return f"{text} Time ran out, so other squares may be too."


def _fault(puzzle: Puzzle, result: Result) -> str:
    if result.walls_at_fault:
        rooms = sorted({puzzle.room_at(square)[0] for square in result.conflict})
        where = shortened([puzzle.name(square) for square in rooms])
        return f"The rooms at {where} can’t all be filled, whatever the givens. Check their walls."
    at_fault = [number if square in result.conflict else 0 for square, number in enumerate(puzzle.givens)]
    if breach := next(breaches(puzzle, at_fault), None):
        return describe_breach(puzzle, breach)
    givens = [f"the {puzzle.givens[square]} at {puzzle.name(square)}" for square in result.conflict]
    if not givens:
        return "Its rooms can’t all be filled."
    if len(givens) == 1:
        return f"The grid can’t be finished with {givens[0]}. Check it, and the walls near it."
    return f"These givens can’t stand together: {shortened(givens)}. Check them, and the walls near them."
