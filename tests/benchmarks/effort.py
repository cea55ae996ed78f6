"""How well a puzzle's effort agrees with the level that its publisher gave it."""

import csv
from collections import defaultdict
from statistics import correlation, fmean

from solver.engine.grading import grade
from solver.formats import parse
from tests import shared_puzzles
from tests.benchmarks.report import figure, heading

TO_TUNE_ON, TO_REPORT_ON = 0, 1


def _ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def spearman(pairs):
    return correlation(*map(_ranks, zip(*pairs, strict=True)))


def graded(half):
    """By size, every other puzzle's grade and level."""
    with (shared_puzzles.FOLDER / "levels.tsv").open() as file:
        levels = {row["id"]: int(row["level"]) for row in csv.DictReader(file, delimiter="\t")}
    by_size = defaultdict(list)
    for row in shared_puzzles.records("published"):
        if row["id"] in levels:
            puzzle = parse(row["link"])
            by_size[puzzle.width, puzzle.height].append((puzzle, levels[row["id"]]))
    return [[(grade(puzzle), level) for puzzle, level in rows[half::2]] for rows in by_size.values()]


def agreement(sizes, measure):
    """Within a size, each weighted by its puzzles, and overall."""
    sizes = [[(getattr(found, measure), level) for found, level in size] for size in sizes]
    varied = [size for size in sizes if len({level for _, level in size}) > 1]
    within = fmean(map(spearman, varied), list(map(len, varied)))
    return within, spearman([pair for size in sizes for pair in size])


def show(title, half):
    sizes = graded(half)
    heading(f"Effort: Spearman with a publisher's levels, on {sum(map(len, sizes))} puzzles {title}")
    for measure, targets in ("effort", (0.6, 0.92)), ("score", (None, None)):
        for label, value, target in zip(
            ("within a size", "overall"), agreement(sizes, measure), targets, strict=True
        ):
            figure(f"{measure}, {label}", value, "", at_least=target)


if __name__ == "__main__":
    if shared_puzzles.FOLDER.is_dir():
        show("that it was tuned on", TO_TUNE_ON)
        show("that it was not tuned on", TO_REPORT_ON)
    else:
        print("\nEffort: skipped, since the levels are not in ../shared/puzzles.")
