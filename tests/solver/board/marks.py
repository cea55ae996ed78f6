"""Reads a scene back into marks on squares, and says which marks a step calls for.

A mark is its shape, its classes, its square, and then its number or the square that it points at.
"""

import re
from functools import partial
from itertools import combinations, product
from xml.etree import ElementTree

from tests.solver.board.drawings import strokes


def _square_at(puzzle, x, y):
    assert 0 < x < 100 * puzzle.width
    assert 0 < y < 100 * puzzle.height
    return int(y // 100 * puzzle.width + x // 100)


def _square_centred_on(puzzle, x, y):
    assert (x % 100, y % 100) == (50, 50)
    return _square_at(puzzle, x, y)


def marks_in(puzzle, scene):
    """The marks of a scene. On the way, it checks that each is drawn whole, and that nothing hides it."""
    square_at, square_centred_on = partial(_square_at, puzzle), partial(_square_centred_on, puzzle)
    marks, covered, small, strikes = [], set(), {}, set()
    root = ElementTree.fromstring(f"<g>{scene}</g>")
    assert not root.text
    for element in root:
        assert not element.tail
        kind = element.get("class")
        at = {name: int(value) for name, value in element.items() if name not in ("class", "d")}
        if element.tag == "rect":
            assert 50 < at["width"] == at["height"] < 100
            marks.append(("frame", kind, square_centred_on(*(at[z] + at["width"] / 2 for z in "xy"))))
        elif element.tag == "g":
            tab, label = element
            radius = int(tab.get("width")) // 2
            x, y = (int(tab.get(name)) + radius for name in "xy")
            assert (int(label.get("x")), int(label.get("y"))) == (x, y)
            assert all(offset % 100 in (radius, 100 - radius) for offset in (x, y)), "It is in a corner."
            marks.append(("badge", kind.removeprefix("badge "), square_at(x, y), int(label.text)))
        elif element.tag == "circle":
            assert kind == "reached", "A circle means one thing."
            marks.append(("ring", kind, square_centred_on(at["cx"], at["cy"])))
        elif element.tag == "text" and at["font-size"] > 50:
            marks.append(("number", kind, square_centred_on(at["x"], at["y"]), element.text))
        elif element.tag == "text":
            small[at["x"], at["y"], kind] = at["font-size"]
            marks.append(("candidate", kind, square_at(at["x"], at["y"]), int(element.text)))
        elif kind.startswith("strike "):
            (((x1, y1), (x2, y2)),) = strokes(element.get("d"))
            centre = (x1 + x2) / 2, (y1 + y2) / 2, kind.removeprefix("strike ")
            assert small[centre] / 2 < abs(x2 - x1) == abs(y2 - y1) < small[centre]
            strikes.add(centre)
        elif kind.startswith(("tint ", "stripes")):
            squares = [square_centred_on(*middle) for middle in _middles(kind, element.get("d"))]
            if kind == "tint cover":
                assert not marks
                covered.update(squares)
            else:
                assert {shape for shape, *_ in marks} <= {"tint"}
                marks += [("tint", kind.removeprefix("tint "), square) for square in squares]
        else:
            marks.append(("arrow", kind, *(square_at(*end) for end in _tail_and_tip(element.get("d")))))
    assert covered == {mark[2] for mark in marks if mark[0] in ("number", "candidate")}
    assert strikes == {place for place in small if place[2] != "possible"}
    _check_legible(small)
    return set(marks)


def _middles(kind, path):
    if kind == "stripes":
        return [(int(x) + 50, int(y) + 50) for x, y in re.findall(r"M(\d+) (\d+)", path)]
    return map(_middle_of_box, strokes(path))


def _middle_of_box(box):
    x, y = box[0]
    assert box == [(x, y), (x + 100, y), (x + 100, y + 100), (x, y + 100)]
    return x + 50, y + 50


def _tail_and_tip(path):
    *dashes, (barb, tip, other_barb) = strokes(path)
    tail, tip, barb, other_barb = (complex(*point) for point in (dashes[0][0], tip, barb, other_barb))
    forward = (tip - tail) / abs(tip - tail)
    along = [(complex(*point) - tail) / forward for dash in dashes for point in dash]
    assert forward in (1, -1, 1j, -1j)
    assert along == sorted(point.real for point in along)
    assert along[-1] == abs(tip - tail)
    assert len(dashes) == abs(tip - tail) // 100 + 1
    behind = (barb - tip) / forward
    assert -20 < behind.real < 0 < abs(behind.imag) < 20
    assert (other_barb - tip) / forward == behind.conjugate()
    return (tail.real, tail.imag), (tip.real, tip.imag)


def _check_legible(small):
    for (x, y, _), size in small.items():
        assert size >= 12
        assert all(size / 2 <= offset <= 100 - size / 2 for offset in (x % 100, y % 100))
    for (one, size), (other, _) in combinations(small.items(), 2):
        assert max(abs(one[0] - other[0]), abs(one[1] - other[1])) >= size


def each(shape, kind, squares):
    return {(shape, kind, square) for square in squares}


def marks_for_step(puzzle, step):
    marks, candidates = _evidence(step)
    for square, number in step.place:
        marks |= {("frame", "focus", square), ("number", "answer", square, str(number))}
    if step.remove:
        marks |= each("frame", "places perhaps", step.squares)
        if len(step.numbers) < 3:
            candidates |= {(square, number): "possible" for square in step.squares for number in step.numbers}
    for target, number in step.remove:
        candidates[target, number] = "removed"
        marks |= _arrows(puzzle, step.squares if target not in step.room else (), number, [target])
    return marks | {("candidate", kind, *candidate) for candidate, kind in candidates.items()}


def marks_for_fork(puzzle, step, *, is_first):
    """Its first picture has the evidence, and its second what follows in each case."""
    marks, candidates = _evidence(step) if is_first else (set(), {})
    one, other = step.cases
    in_rooms = {"squeeze": (one.squares, other.blocked), "lever": [other.blocked], "wing": ()}[step.technique]
    for look, inside in zip(("room", "stripes"), in_rooms, strict=False):
        marks |= each("tint", look, puzzle.room_at(inside[0]))
    marks |= each("frame", "places perhaps", step.squares)
    for squares, number, blocked, then_squares, then_number in one, other:
        candidates |= {(square, number): "possible" for square in squares + blocked}
        candidates |= {(square, then_number): "possible" for square in then_squares}
        for target, removed in () if is_first else step.remove:
            marks |= _arrows(puzzle, squares, number, blocked)
            marks |= _arrows(puzzle, then_squares or squares, removed, [target])
    candidates |= dict.fromkeys(() if is_first else step.remove, "removed")
    return marks | {("candidate", kind, *candidate) for candidate, kind in candidates.items()}


def _arrows(puzzle, sources, number, targets):
    arrows = set()
    for ends in product(sources, targets):
        down, across = (abs(a - b) for a, b in zip(*(divmod(s, puzzle.width) for s in ends), strict=True))
        if 0 in (down, across) and 0 < down + across <= number:
            arrows.add(("arrow", "ray perhaps", *ends))
    return arrows


def marks_for_chain(links):
    """When the last of these links is being told."""
    first, last = links[0], links[-1]
    marks, candidates = _evidence(last)
    marks |= {("number", "supposed", square, str(number)) for link in links for square, number in link.place}
    for index, link in enumerate(links, 1):
        marks.add(("badge", "link" if link.place else "dead-end", min(link.squares or link.room), index))
    marks |= each("frame", "focus perhaps", first.squares)
    if last.technique == "no number":
        marks.add(("number", "supposed", *last.squares, "?"))
    if last is not first:
        marks |= each("frame", "focus" if last.place else "mistake", last.squares or last.room)
    return marks | {("candidate", kind, *candidate) for candidate, kind in candidates.items()}


def _evidence(step):
    marks, candidates = each("tint", "room", step.room), {}
    for square, number, cause, source, places in step.reasons:
        marks |= {("arrow", "ray perhaps", place, square) for place in places}
        candidates |= {(place, number): "possible" for place in places}
        if cause == "ripple":
            marks |= {("frame", "source", source), ("arrow", "ray", source, square)}
        if cause != "room" and (step.technique == "no place" or square not in step.squares):
            candidates[square, number] = "out"
    return marks, candidates
