"""Drawing a grid with its walls in text."""

from collections.abc import Sequence

from solver.engine.puzzle import HOLE, Puzzle, column_name

# Indexed by the walls that meet at a corner: 8 up, 4 down, 2 left, 1 right.
_CORNERS = "·╶╴─╷┌┐┬╵└┘┴│├┤┼"


def draw(puzzle: Puzzle, grid: Sequence[int]) -> str:
    def room(row: int, column: int) -> int:
        is_inside = 0 <= row < puzzle.height and 0 <= column < puzzle.width
        return puzzle.room_of[row * puzzle.width + column] if is_inside else HOLE

    def wall_left(row: int, column: int) -> bool:
        return room(row, column - 1) != room(row, column)

    def wall_above(row: int, column: int) -> bool:
        return room(row - 1, column) != room(row, column)

    def corner(row: int, column: int) -> str:
        up, down = wall_left(row - 1, column), wall_left(row, column)
        return _CORNERS[8 * up + 4 * down + 2 * wall_above(row, column - 1) + wall_above(row, column)]

    def content(row: int, column: int) -> str:
        if column == puzzle.width:
            return ""
        return "#" if room(row, column) == HOLE else str(grid[row * puzzle.width + column] or "")

    columns = range(puzzle.width + 1)
    lines = ["   " + "".join(f"{column_name(column):>3} " for column in range(puzzle.width))]
    for row in range(puzzle.height + 1):
        lines.append(
            "   " + "".join(corner(row, c) + ("───" if wall_above(row, c) else "   ") for c in columns)
        )
        if row < puzzle.height:
            squares = (f"{'│' if wall_left(row, c) else ' '}{content(row, c):>2} " for c in columns)
            lines.append(f"{row + 1:>2} " + "".join(squares))
    return "\n".join(line.rstrip() for line in lines)
