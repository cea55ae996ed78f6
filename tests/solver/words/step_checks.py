"""For each technique and each kind of link, holds what a text says against the step's data."""

import re

from tests.solver.words.sentences import Reader

_SINCE = r"(?: \(since <text>\))?"


def check_step(puzzle, step, text):
    _CHECKS[step.technique](Reader(puzzle), step, text)


def check_link(puzzle, link, text):
    reader = Reader(puzzle)
    if link.technique == "suppose":
        assert (tuple(reader.read("Suppose that <square> were <n>.", text)),) == link.place
    elif link.technique == "no number":
        square, why = reader.read("Then no number fits <square>: <text>.", text)
        assert (square,) == link.squares
        assert _excluded_numbers(reader, link, why) == list(range(1, len(link.room) + 1))
    elif link.technique == "no place":
        square, number, why = reader.read("Then the room at <square> has no place for <a n>: <text>.", text)
        assert (square, number) == (min(link.room), *link.numbers)
        assert (reader.reasons(why) if why != "all its squares are taken" else []) == list(link.reasons)
    else:
        check_step(puzzle, link, *reader.read("Then <text>", text))


def check_frames(puzzle, step, texts):
    if not step.links:
        assert len(texts) == (2 if step.cases else 1)
        return check_step(puzzle, step, " ".join(texts))
    reader = Reader(puzzle)
    last, removed = reader.read("<text> So <text>.", texts[-1])
    assert reader.removals(removed) == list(step.remove) == list(step.links[0].place)
    for index, (link, text) in enumerate(zip(step.links, [*texts[:-1], last], strict=True), 1):
        check_link(puzzle, link, *reader.read(rf"\({index}\) <text>", text))
    return None


def _excluded_numbers(reader, step, text):
    told = {"room": [], "ripple": [], "earlier step": []}
    first, *others = reader.clauses(
        text, r"the \d+ at \w+(?:, the \d+ at \w+)*(?: and the \d+ at \w+)? reach"
    )
    first, others = (", ".join([first, *others[:-1]]), others[-1:]) if others else (first, [])
    room, *ripples = first.split(", the ", 1)
    if said := reader.match("its room already has <numbers>", room):
        told["room"] = list(said[0])
    else:
        size = len(step.room)
        assert room == "its room takes " + {1: "only 1", 2: "1 and 2"}.get(size, f"1 to {size}")
    for clause in [*(f"the {rest}" for rest in ripples), *others]:
        if said := reader.match("<the numbers at> reach(?:es)? it", clause):
            assert ("reaches" in clause) == (len(said[0]) == 1)
            assert list(said[0]) == [(r.source, r.number) for r in step.reasons if r.cause == "ripple"]
            told["ripple"] = [number for _, number in said[0]]
        else:
            (numbers,) = reader.read("<numbers> (?:was|were) ruled out there earlier", clause)
            assert ("was" in clause) == (len(numbers) == 1)
            told["earlier step"] = list(numbers)
    assert told == {cause: [r.number for r in step.reasons if r.cause == cause] for cause in told}
    return sorted(number for numbers in told.values() for number in numbers)


def _check_removal(reader, step, removed, since):
    assert reader.removals(removed) == list(step.remove)
    assert reader.reasons(since) == [reason for reason in step.reasons if reason.cause != "room"]


def _one_square_room(reader, step, text):
    assert (tuple(reader.read("<square> is <n>: it is a room of one square.", text)),) == step.place


def _single_square(reader, step, text):
    last = "<square> is <n>: it is the last free square of its room, which still needs <a n>."
    if all(reason.cause == "room" for reason in step.reasons):
        square, number, needed = reader.read(last, text)
        assert needed == number
    else:
        square, number, why = reader.read("<square> is <n>, the only number left for it: <text>.", text)
        assert sorted([number, *_excluded_numbers(reader, step, why)]) == list(range(1, len(step.room) + 1))
    assert ((square, number),) == step.place


def _only_place(reader, step, text):
    square, number, needed, why = reader.read("<square> is <n>: its room needs <a n>, and <text>.", text)
    assert ((square, number),) == ((square, needed),) == step.place
    if said := reader.match("the <n> at <square> reaches the room’s other free squares?, <squares>", why):
        assert ("squares" in why) == (len(said[2]) > 1)
        told = [(other, said[0], "ripple", said[1]) for other in said[2]]
    elif why == "this is its last free square":
        told = []
    else:
        told = reader.reasons(*reader.read("no other free square can take it, because <text>", why))
        sources = {source for *_, source in told}
        assert len(sources) > 1 or sources == {None}
    assert told == list(step.reasons)


def _every_ripple(reader, step, text):
    removed, room, number, places, since, each, reached = reader.read(
        f"<text>. In the room at <square>, the <n> must go in <squares or>{_SINCE}. "
        "From <text> of those places, its ripple reaches <squares>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (room, (number,), places) == (min(step.room), step.numbers, step.squares)
    assert each == ("either" if len(places) == 2 else "each")
    assert tuple((square, number) for square in reached) == step.remove


def _naked_set(reader, step, text):
    removed, squares, numbers, since = reader.read(
        f"<text>. In the same room, <squares> can hold only <numbers or>{_SINCE}. "
        "Between them they use those numbers up.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers) == (step.squares, step.numbers)


def _hidden_set(reader, step, text):
    removed, numbers, squares, since = reader.read(
        f"<text>. The room’s <numbers> can go only in <squares>{_SINCE}. "
        "That leaves no space for anything else.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers) == (step.squares, step.numbers)


def _shared_pair(reader, step, text):
    removed, squares, numbers, since, one, other, out, reached = reader.read(
        f"<text>. <squares> can hold only <numbers or>{_SINCE}. They are too close to be equal, so one is "
        "<n> and the other <n>. Either way round, by sharing a room or by a ripple, they rule out <numbers> "
        "at <squares>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers, (one, other)) == (step.squares, step.numbers, step.numbers)
    assert [list(reached), list(out)] == [sorted(set(part)) for part in zip(*step.remove, strict=True)]


def _loose_pair(reader, step, text):
    removed, squares, numbers, since, high, low, out, reached = reader.read(
        f"<text>. <squares> can hold only <numbers or>{_SINCE}. They are too close for both to be <n>, so at "
        "least one is <n>. Whichever it is, that rules out <n> at <squares>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers, (low, high), out) == (step.squares, step.numbers, step.numbers, low)
    assert tuple((square, low) for square in reached) == step.remove
    assert reader.clash(high, squares[:1], squares[1:])
    assert reader.clash(low, squares, reached)


def _conclusion_last(reader, text):
    return reversed(reader.read("<text> So <text>.", text))


def _squeeze(reader, step, text):
    removed, text = _conclusion_last(reader, text)
    room, number, firsts, other_room, same, seconds, since, *cases = reader.read(
        "The room at <square> must have its <n> in <squares or>, and the room at <square> must have its "
        f"<n> in <squares or>{_SINCE}. "
        "From <squares or>, the <n> of the room at <square> reaches <squares>. From <square>, it pushes "
        "that of the room at <square> to <squares or>, which reaches <squares> too.",
        text,
    )
    rest, first, pusher, reached, one, pushed_room, left, again = cases
    _check_removal(reader, step, removed, since)
    assert (sorted(firsts + seconds), (number,)) == (list(step.squares), step.numbers)
    assert (
        (room, other_room) == (pusher, pushed_room) == (reader.room_name(firsts), reader.room_name(seconds))
    )
    assert (sorted([*rest, one]), again, same, first) == (list(firsts), reached, number, number)
    assert tuple((square, number) for square in reached) == step.remove
    assert reader.clash(number, rest + left, reached)
    assert left == tuple(square for square in seconds if not reader.clash(number, [one], [square]))


def _lever(reader, step, text):
    removed, text = _conclusion_last(reader, text)
    pivot, (low, high), room, wanted, places, since, *cases = reader.read(
        "<square> can hold only <numbers or>, and the room at <square> must have its <n> in "
        f"<squares or>{_SINCE}. If <square> is <n>, it reaches <square>. If it is <n>, it reaches <squares>, "
        "and <square> must be <n>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    ((target, number),) = step.remove
    blocked = tuple(square for square in places if square != target)
    assert cases == [pivot, high, target, low, blocked, target, low]
    assert (sorted([pivot, *places]), (low, high)) == (list(step.squares), step.numbers)
    assert (room, wanted, number) == (reader.room_name(places), low, high)
    assert reader.clash(high, [pivot], [target])
    assert reader.clash(low, [pivot], blocked)


def _wing(reader, step, text):
    removed, text = _conclusion_last(reader, text)
    pivot, (a, b), one, ones, other, others, since, *cases, reached = reader.read(
        "<square> can hold only <numbers or>, <square> only <numbers or>, and <square> only "
        f"<numbers or>{_SINCE}. If <square> is <n>, <square> is <n>. If it is <n>, <square> is <n>. "
        "Either one rules out <n> at <squares>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    third = step.remove[0][1]
    assert (ones, others, cases) == ((a, third), (b, third), [pivot, a, one, third, b, other, third, third])
    assert (sorted([pivot, one, other]), (a, b, third)) == (list(step.squares), step.numbers)
    assert tuple((square, third) for square in reached) == step.remove
    assert reader.clash(a, [pivot], [one])
    assert reader.clash(b, [pivot], [other])
    assert reader.clash(third, [one, other], reached)


def _chain(reader, step, text):
    check_frames(reader.puzzle, step, re.split(r" (?=\(\d+\) )", text))


def _search(reader, step, text):
    (removed,) = reader.read(
        "<text>. We found no short reason for this: a computer search showed that the grid can’t be "
        "finished that way.",
        text,
    )
    assert reader.removals(removed) == list(step.remove)


_CHECKS = {
    "one-square room": _one_square_room,
    "single square": _single_square,
    "only place": _only_place,
    "every ripple": _every_ripple,
    "naked set": _naked_set,
    "hidden set": _hidden_set,
    "shared pair": _shared_pair,
    "loose pair": _loose_pair,
    "squeeze": _squeeze,
    "lever": _lever,
    "wing": _wing,
    "chain": _chain,
    "long chain": _chain,
    "search": _search,
}
