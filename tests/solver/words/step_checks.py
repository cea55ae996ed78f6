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
        square, why = reader.read("Then no number would fit <square>: <text>.", text)
        assert (square,) == link.squares
        assert _excluded_numbers(reader, link, why) == list(range(1, len(link.room) + 1))
    elif link.technique == "no place":
        square, number, why = reader.read(
            "Then the room at <square> would have no place for <a n>: <text>.", text
        )
        assert (square, number) == (min(link.room), *link.numbers)
        assert (reader.reasons(why) if why != "all its squares are taken" else []) == list(link.reasons)
    else:
        square, number, how = reader.read("Then <square> would be <n>, <text>.", text)
        assert ((square, number),) == link.place
        if how == "as the last free square of its room":
            assert all(reason.cause == "room" for reason in link.reasons)
        elif link.technique == "only place":
            assert reader.reasons(*reader.read("as its room’s only place for one: <text>", how)) == list(
                link.reasons
            )
        else:
            others = _excluded_numbers(reader, link, *reader.read("the only number left for it: <text>", how))
            assert sorted([number, *others]) == list(range(1, len(link.room) + 1))


def check_frames(puzzle, step, texts):
    if not step.links:
        assert len(texts) == (2 if step.cases else 1)
        return check_step(puzzle, step, " ".join(texts))
    reader = Reader(puzzle)
    last, removed = reader.read("<text> That is impossible, so <text>.", texts[-1])
    assert reader.removals(removed) == list(step.remove) == list(step.links[0].place)
    for index, (link, text) in enumerate(zip(step.links, [*texts[:-1], last], strict=True), 1):
        check_link(puzzle, link, *reader.read(rf"\({index}\) <text>", text))
    return None


def _excluded_numbers(reader, step, text):
    """Its room's part, then the numbers that reach it, and then any that were ruled out earlier."""
    text, *earlier = re.split(r", and (?=[\d, and]+ (?:was|were) ruled)", text)
    room, *ripples = re.split(r", (?:and )?(?=the \d)", text, maxsplit=1)
    in_room, reaching, gone = [], [], []
    if said := reader.match("its room already has <numbers>", room):
        in_room = list(said[0])
    else:
        size = len(step.room)
        assert room == "its room takes " + {1: "only 1", 2: "1 and 2"}.get(size, f"1 to {size}")
    for clause in ripples:
        (reaching,) = reader.read("<the numbers in> reach(?:es)? it", clause)
        assert ("reaches" in clause) == (len(reaching) == 1)
        assert all(reader.clash(number, sources, step.squares) for sources, number in reaching)
    for clause in earlier:
        gone = list(*reader.read("<numbers> (?:was|were) ruled out there earlier", clause))
        assert ("was" in clause) == (len(gone) == 1)
    assert in_room == [reason.number for reason in step.reasons if reason.cause == "room"]
    assert reaching == [(r.sources, r.number) for r in step.reasons if r.sources and r.cause != "room"]
    assert gone == [reason.number for reason in step.reasons if not reason.sources]
    return sorted([*in_room, *(number for _, number in reaching), *gone])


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
        told = [(other, said[0], "ripple", said[1], ()) for other in said[2]]
    elif why == "this is its last free square":
        told = []
    else:
        told = reader.reasons(*reader.read("no other free square can take it, because <text>", why))
        sources = {reason[3] for reason in told}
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
        "They use those numbers up, and leave none for the rest of the room.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers) == (step.squares, step.numbers)


def _hidden_set(reader, step, text):
    removed, numbers, squares, since = reader.read(
        f"<text>. The room’s <numbers> can go only in <squares>{_SINCE}. "
        "They fill those squares, and leave no space for another number.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers) == (step.squares, step.numbers)


def _shared_pair(reader, step, text):
    removed, squares, numbers, since, one, other, either = reader.read(
        f"<text>. <squares> can hold only <numbers or>{_SINCE}. They are too close to hold the same number, "
        "so one is <n> and the other <n>. It doesn’t matter which is which: <text>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers, (one, other)) == (step.squares, step.numbers, step.numbers)
    reader.check_either(either, squares, step.remove)


def _loose_pair(reader, step, text):
    removed, squares, numbers, since, high, low, either = reader.read(
        f"<text>. <squares> can hold only <numbers or>{_SINCE}. They are too close for both to be <n>, so at "
        "least one is <n>. It doesn’t matter which: <text>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    assert (squares, numbers, (low, high)) == (step.squares, step.numbers, step.numbers)
    assert {number for _, number in step.remove} == {low}
    assert reader.clash(high, squares[:1], squares[1:])
    reader.check_either(either, squares, step.remove)


def _conclusion_last(reader, text):
    return reversed(reader.read("<text> Either way, <text>.", text))


def _squeeze(reader, step, text):
    """Beside its picture, it calls the rooms by their looks. test_scenes.py holds which is which."""
    removed, text = _conclusion_last(reader, text)
    for look, (_, places) in zip(("shaded", "striped"), step.places, strict=True):
        name = reader.puzzle.name(reader.room_name(places))
        text = re.sub(rf"the {look} room’s (\d+)", rf"the \1 of the room at {name}", text)
    its = "the <n> of the room at <square>"
    number, room, firsts, same, other_room, seconds, since, *cases = reader.read(
        f"Two rooms matter here: {its} must go in <squares or>, and {its} in <squares or>{_SINCE}. "
        f"If {its} is in <squares or>, it reaches <squares>. If it is in <square>, it reaches <squares>, "
        f"so {its} must go in <squares or>, and reaches <squares> from there.",
        text,
    )
    first, pusher, rest, reached, one, blocked, second, pushed_room, left, again = cases
    _check_removal(reader, step, removed, since)
    assert (sorted(firsts + seconds), {number, same, first, second}) == (list(step.squares), {*step.numbers})
    assert (
        (room, other_room) == (pusher, pushed_room) == (reader.room_name(firsts), reader.room_name(seconds))
    )
    assert (sorted([*rest, one]), sorted(blocked + left), again) == (list(firsts), list(seconds), reached)
    assert tuple((square, number) for square in reached) == step.remove
    assert reader.clash(number, rest + left, reached)
    assert left == tuple(square for square in seconds if not reader.clash(number, [one], [square]))


def _lever(reader, step, text):
    removed, text = _conclusion_last(reader, text)
    pivot, (low, high), room, wanted, places, since, *cases = reader.read(
        "<square> can hold only <numbers or>, and the room at <square> must have its <n> in "
        f"<squares or>{_SINCE}. If <square> is <n>, it reaches <square>. If it is <n>, it reaches <squares>, "
        "so the room’s <n> must go in <square>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    ((target, number),) = step.remove
    blocked = tuple(square for square in places if square != target)
    assert cases == [pivot, high, target, low, blocked, low, target]
    assert (sorted([pivot, *places]), (low, high)) == (list(step.squares), step.numbers)
    assert (room, wanted, number) == (reader.room_name(places), low, high)
    assert reader.clash(high, [pivot], [target])
    assert reader.clash(low, [pivot], blocked)


def _wing(reader, step, text):
    removed, text = _conclusion_last(reader, text)
    pivot, (a, b), one, ones, other, others, since, *cases, either = reader.read(
        "<square> can hold only <numbers or>, <square> only <numbers or>, and <square> only "
        f"<numbers or>{_SINCE}. If <square> is <n>, that leaves only <n> for <square>. If it is <n>, that "
        "leaves only <n> for <square>. It doesn’t matter which: <text>.",
        text,
    )
    _check_removal(reader, step, removed, since)
    third = step.remove[0][1]
    assert (ones, others, cases) == ((a, third), (b, third), [pivot, a, third, one, b, third, other])
    assert (sorted([pivot, one, other]), (a, b, third)) == (list(step.squares), step.numbers)
    assert {number for _, number in step.remove} == {third}
    assert reader.clash(a, [pivot], [one])
    assert reader.clash(b, [pivot], [other])
    reader.check_either(either, [one, other], step.remove)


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
