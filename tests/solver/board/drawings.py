"""Reads a drawn grid back into walls, holes and numbers. It shares no code with what drew it."""

import re
from typing import NamedTuple

from tests.strategies import drawn

EXAMPLES = [
    drawn("AAB ACB DCC DD#", "1.. ..2 .3. ..."),
    drawn("#AAAB CC#AB", ".4... 2...1"),
    drawn("AAAA A##A AAAA", "A... .... ...7"),
    drawn("A"),
    drawn("A A B", ". 2 ."),
    drawn("#" * 26 + "AAB", "." * 27 + "2."),
]


class Drawing(NamedTuple):
    """An edge is the two corners that it joins, and a square is its top left corner."""

    walls: set
    hairlines: set
    holes: set
    numbers: dict


def expected_drawing(puzzle, grid):
    corners = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
    rooms = {corner: room for corner, room in zip(corners, puzzle.room_of, strict=True) if room != -1}
    numbers = {corner: number for corner, number in zip(corners, grid, strict=True) if number}
    drawing = Drawing(set(), set(), set(corners) - set(rooms), numbers)
    for (x, y), room in rooms.items():
        sides = {
            (x, y - 1): ((x, y), (x + 1, y)),
            (x, y + 1): ((x, y + 1), (x + 1, y + 1)),
            (x - 1, y): ((x, y), (x, y + 1)),
            (x + 1, y): ((x + 1, y), (x + 1, y + 1)),
        }
        for beyond, edge in sides.items():
            (drawing.hairlines if rooms.get(beyond) == room else drawing.walls).add(edge)
    return drawing


def edges(lines, side):
    """Cuts straight lines, each a pair of points, into edges one square long."""
    found = []
    for line in lines:
        assert all(abs(value / side - round(value / side)) < 0.001 for point in line for value in point)
        (x1, y1), (x2, y2) = sorted((round(x / side), round(y / side)) for x, y in line)
        assert (x1 == x2) != (y1 == y2)
        found += [((x, y1), (x + 1, y1)) for x in range(x1, x2)]
        found += [((x1, y), (x1, y + 1)) for y in range(y1, y2)]
    assert len(found) == len(set(found))
    return set(found)


def strokes(path):
    """The points of each stroke of an SVG path."""
    assert re.fullmatch(r"([MmLl]-?\d+ -?\d+|[hv]-?\d+|z)*", path)
    found, x, y = [], 0, 0
    for command, first, second in re.findall(r"([MmLlhv])(-?\d+) ?(-?\d+)?", path):
        across, down = (0, int(first)) if command == "v" else (int(first), int(second or 0))
        x, y = (across, down) if command.isupper() else (x + across, y + down)
        if command in "Mm":
            found.append([])
        found[-1].append((x, y))
    return found
