"""What can be seen of a puzzle before solving it, as numbers."""

from collections import Counter
from statistics import mean, pstdev

from solver.engine.puzzle import neighbours


def looks(puzzle):
    return _givens(puzzle) | _room_sizes(puzzle) | _room_shapes(puzzle) | _walls(puzzle) | symmetries(puzzle)


def symmetries(puzzle):
    """The share of squares that agree with their image in being given, and of walls that have an image."""
    width, height = puzzle.width, puzzle.height
    images = {
        "half turn": lambda row, column: (height - 1 - row) * width + width - 1 - column,
        "left to right": lambda row, column: row * width + width - 1 - column,
        "top to bottom": lambda row, column: (height - 1 - row) * width + column,
    }
    found = {}
    for name, image_of in images.items():
        image = [image_of(*divmod(square, width)) for square in puzzle.squares]
        found[f"givens agree, {name}"] = _share(
            bool(puzzle.givens[square]) == bool(puzzle.givens[image[square]]) for square in puzzle.squares
        )
        found[f"walls agree, {name}"] = _share(
            _is_wall(puzzle, a, b) == _is_wall(puzzle, image[a], image[b]) for a, b in _edges(puzzle)
        )
    return found


def _givens(puzzle):
    numbers = puzzle.givens
    given = [square for square in puzzle.squares if numbers[square]]
    size = {square: len(puzzle.room_at(square)) for square in given}
    per_room = [sum(bool(numbers[square]) for square in room) for room in puzzle.rooms]
    return {
        "given": len(given) / len(numbers),
        "mean given": _share(numbers[square] for square in given),
        "given against its room": _share(numbers[square] / size[square] for square in given),
        "room of a given": _share(size.values()),
        **{f"given {n}s": _share(numbers[square] == n for square in given) for n in (1, 2, 3)},
        "givens that top their room": _share(numbers[square] == size[square] for square in given),
        "givens in rooms of 1": _share(size[square] == 1 for square in given),
        "givens in rooms of 2": _share(size[square] == 2 for square in given),
        "givens on the border": _share(_depth(puzzle, square) == 0 for square in given),
        "givens in corners": sum(bool(numbers[s]) for s in (0, puzzle.width - 1, -puzzle.width, -1)),
        "depth of givens": _share(_depth(puzzle, square) for square in given),
        "givens side by side": _share(any(numbers[s] for s in _beside(puzzle, square)) for square in given),
        "givens corner to corner": _share(
            any(numbers[s] for s in _diagonal(puzzle, square)) for square in given
        ),
        "rows with no given": _share(not any(row) for row in puzzle.rows(numbers)),
        "rooms with no given": _share(not count for count in per_room),
        "most givens in a room": max(per_room),
        "rooms given whole": _share(n == len(room) for n, room in zip(per_room, puzzle.rooms, strict=True)),
    }


def _room_sizes(puzzle):
    sizes = [len(room) for room in puzzle.rooms]
    area = len(puzzle.squares)
    lone = {room[0] for room in puzzle.rooms if len(room) == 1}
    return {
        "mean room": mean(sizes),
        "spread of rooms": pstdev(sizes),
        "different sizes": len(set(sizes)),
        **{f"in rooms of {size}": size * sizes.count(size) / area for size in range(1, 9)},
        "in the biggest rooms": max(sizes) * sizes.count(max(sizes)) / area,
        "rooms of 1 on the border": _share(_depth(puzzle, square) == 0 for square in lone),
        "room at the border": _share(len(puzzle.room_at(s)) for s in puzzle.squares if not _depth(puzzle, s)),
    }


def _room_shapes(puzzle):
    shapes = [[divmod(square, puzzle.width) for square in room] for room in puzzle.rooms if len(room) >= 3]
    kinds = Counter(min(_turns(shape)) for shape in shapes)
    large = [shape for shape in shapes if len(shape) >= 5]
    return {
        "rectangles": _share(_box_area(shape) == len(shape) for shape in shapes),
        "straight rooms": _share(min(_box(shape)) == 1 for shape in shapes),
        "straight rooms of 3": _share(min(_box(shape)) == 1 for shape in shapes if len(shape) == 3),
        "square rooms of 4": _share(_box(shape) == (2, 2) for shape in shapes if len(shape) == 4),
        "large rectangles": _share(_box_area(shape) == len(shape) for shape in large),
        "box filled": _share(len(shape) / _box_area(shape) for shape in shapes),
        "length of rooms": _share(max(_box(shape)) / len(shape) for shape in shapes),
        "wide rooms": _share(_box(shape)[1] > _box(shape)[0] for shape in shapes),
        "large rooms with a block": _share(map(_has_block, large)),
        "ends of large rooms": _share(map(_ends, large)),
        "symmetric rooms": _share(len(set(_turns(shape))) < 8 for shape in shapes),
        "different shapes": len(kinds) / len(shapes),
        "commonest shape": max(kinds.values()) / len(shapes),
    }


def _walls(puzzle):
    width = puzzle.width
    junctions = [
        sum(
            _is_wall(puzzle, s + a, s + b)
            for a, b in ((0, 1), (0, width), (1, width + 1), (width, width + 1))
        )
        for s in puzzle.squares[:-width]
        if (s + 1) % width
    ]
    return {
        "walls": _share(_is_wall(puzzle, a, b) for a, b in _edges(puzzle)),
        **{f"points where {n} walls meet": junctions.count(n) / len(junctions) for n in (0, 2, 3, 4)},
    }


def _share(values):
    values = list(values)
    return sum(values) / len(values) if values else 0


def _beside(puzzle, square):
    return neighbours(square, puzzle.width, puzzle.height)


def _diagonal(puzzle, square):
    row, column = divmod(square, puzzle.width)
    rows = [r for r in (row - 1, row + 1) if 0 <= r < puzzle.height]
    return [r * puzzle.width + c for r in rows for c in (column - 1, column + 1) if 0 <= c < puzzle.width]


def _depth(puzzle, square):
    row, column = divmod(square, puzzle.width)
    return min(row, column, puzzle.height - 1 - row, puzzle.width - 1 - column)


def _edges(puzzle):
    return [(a, b) for a in puzzle.squares for b in _beside(puzzle, a) if a < b]


def _is_wall(puzzle, a, b):
    return puzzle.room_of[a] != puzzle.room_of[b]


def _box(shape):
    return tuple(max(axis) - min(axis) + 1 for axis in zip(*shape, strict=True))


def _box_area(shape):
    height, width = _box(shape)
    return height * width


def _has_block(shape):
    return any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= set(shape) for r, c in shape)


def _ends(shape):
    return sum(len({(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & set(shape)) == 1 for r, c in shape)


def _turns(shape):
    """The shape in all eight positions, each moved to the origin."""
    for _ in range(4):
        shape = [(c, -r) for r, c in shape]
        for image in shape, [(r, -c) for r, c in shape]:
            top, left = map(min, zip(*image, strict=True))
            yield tuple(sorted((r - top, c - left) for r, c in image))
