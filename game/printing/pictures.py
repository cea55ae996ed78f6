"""Puzzles and their answers as SVG and PNG files, for somebody who lays out pages of their own."""

from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from solver.board.png import grid_png
from solver.board.svg import to_svg
from solver.engine.puzzle import Grid, Puzzle
from solver.workers.pool import in_worker


def make_zip(puzzles: Sequence[tuple[Puzzle, Grid]]) -> bytes:
    """Each with its answer, or an empty one for none."""
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number, (puzzle, answer) in enumerate(puzzles, 1):
            for name, data in in_worker(_files, puzzle, answer).items():
                archive.writestr(name.format(number), data)
    return file.getvalue()


def _files(puzzle: Puzzle, answer: Grid) -> dict[str, str | bytes]:
    files: dict[str, str | bytes] = {}
    for name, grid in ("puzzle", puzzle.givens), ("answer", answer):
        if grid:
            files[f"{name}-{{:03}}.svg"], files[f"{name}-{{:03}}.png"] = (
                to_svg(puzzle, grid),
                grid_png(puzzle, grid),
            )
    return files
