"""Other programs' ways of saving a puzzle, written from their descriptions. No reader shares this code."""

from urllib.parse import quote

from hypothesis import settings
from hypothesis import strategies as st

from solver.engine.puzzle import Puzzle
from tests.solver.formats.examples import puzzles

quickly = settings(max_examples=15)

# By the walls that meet at a corner: 1 up, 2 right, 4 down, 8 left.
_BOX_CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
STYLES = {
    "plus": {},
    "narrow plus": {"inside": 1},
    "spaced dashes": {"across": " - "},
    "no corners": {"corners": " " * 16, "inside": 1, "empty": "."},
    "boxes": {"corners": _BOX_CORNERS, "across": "─", "down": "│", "inside": 1},
    "wide boxes": {"corners": _BOX_CORNERS, "across": "─", "down": "│", "inside": 4},
    "double boxes": {"corners": "   ╚ ║╔╠ ╝═╩╗╣╦╬", "across": "═", "down": "║", "inside": 2},
    "thick on thin": {"corners": "┼" * 16, "across": "━", "down": "┃", "grid": "─│"},
    "solid on dotted": {"grid": ".:"},
}


def drawing(puzzle, corners="+" * 16, across="-", down="|", grid="  ", inside=3, empty=" "):
    rooms = {divmod(square, puzzle.width): puzzle.room_of[square] for square in puzzle.squares}

    def parted(one, other):
        return rooms.get(one) != rooms.get(other)

    lines = []
    for y in range(puzzle.height + 1):
        edges = row = ""
        for x in range(puzzle.width + 1):
            around = [(y - 1, x - 1), (y - 1, x), (y, x), (y, x - 1)]
            arms = [parted(around[i], around[(i + 1) % 4]) for i in range(4)]
            edges += corners[sum(arm << i for i, arm in enumerate(arms))]
            row += down if arms[2] else grid[1]
            if x < puzzle.width:
                edges += ((across if arms[1] else grid[0]) * inside)[:inside]
                given = puzzle.givens[y * puzzle.width + x] if (y, x) in rooms else "#"
                row += str(given or empty).center(inside)
        lines += [edges.rstrip(), row.rstrip()]
    return "\n".join(lines[:-1]) + "\n"


def pencilbox_text(puzzle, entries=None):
    grids = [puzzle.room_of, [given or "." for given in puzzle.givens]]
    if entries:
        grids.append(["." if given else entry for given, entry in zip(puzzle.givens, entries, strict=True)])
    rows = ["".join(f"{word} " for word in row) for grid in grids for row in puzzle.rows(grid)]
    return "".join(f"{line}\n" for line in [puzzle.height, puzzle.width, len(puzzle.rooms), *rows])


def pencilbox_xml(puzzle, entries=None):
    def rows(tag, grid):
        def cell(n):
            return "<z/>" if n == 0 else f"<n{n}/>" if 0 < n < 10 else f'<n v="{n}"/>'

        return "".join(
            f'<{tag} row="{y}">{"".join(map(cell, row))}</{tag}>\n'
            for y, row in enumerate(puzzle.rows(grid), 1)
        )

    givens = "".join(
        f'<number r="{y}" c="{x}" n="{given}"/>'
        for y, row in enumerate(puzzle.rows(puzzle.givens), 1)
        for x, given in enumerate(row, 1)
        if given
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<puzzle type="hakyukoka">\n'
        f'<size row="{puzzle.height}" col="{puzzle.width}"/><property><author value=""/></property>\n'
        f'<board><areas N="{len(puzzle.rooms)}"/>{rows("brow", [room or -1 for room in puzzle.room_of])}'
        f"{givens}</board><answer>{rows('arow', entries or [0] * len(puzzle.givens))}</answer></puzzle>\n"
    )


def kanpen_link(puzzle, entries=None):
    data = pencilbox_text(puzzle, entries).replace(" ", "_").replace("\n", "/")
    return f"http://www.kanpen.net/hakyukoka.html?problem={data}"


def duplicate_link(file):
    return "https://puzz.link/p?type=editor&" + quote(file.replace("\n", "/")) + "/"


@st.composite
def played_puzzles(draw):
    """A puzzle with no holes, which PencilBox lacks, and a player's numbers."""
    drawn = draw(puzzles())
    puzzle = Puzzle.from_labels(drawn.width, drawn.height, drawn.room_of, drawn.givens)
    return puzzle, tuple(0 if given else draw(st.sampled_from([0, 1, 12])) for given in puzzle.givens)
