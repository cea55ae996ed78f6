import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandParser

from game.guide.exercises import EXERCISES, PRACTISED, Exercise
from solver.engine.practice import situations
from solver.engine.puzzle import Puzzle
from solver.engine.steps import weight_of
from solver.engine.techniques import Difficulty, Technique
from solver.engine.variants import variants
from solver.formats import to_link
from solver.generator import generate
from solver.generator.shelves import Shelf

_KINDS = ((6, 5), (6, 6), (7, 6), (7, 7))
"""Sides and biggest rooms small enough that every note is legible on a phone. The last finds most."""
_LEAST_EMPTY = 0.3
_VARIANTS = 30
_BATCH = 40
"""Each is sorted by itself, so that more batches move no line: addresses and attempts hold their numbers."""


class Command(BaseCommand):
    help = "Remake the positions that the guide's lessons use. The same code always writes the same file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", type=Path, default=EXERCISES, help="default: the shipped file")
        parser.add_argument("--count", type=int, default=120, help="for each technique (default: 120)")

    def handle(self, *args: Any, output: Path, **options: Any) -> None:
        found: dict[Technique, list[tuple[int, str]]] = {technique: [] for technique in PRACTISED}
        for seed, (side, biggest_room) in enumerate(chain(_KINDS * 25, repeat(_KINDS[-1]))):
            wanted = [technique for technique in found if len(found[technique]) < options["count"]]
            if not wanted:
                break
            start = generate(Shelf(side, side, biggest_room, Difficulty.MEDIUM), f"exercises/{seed}")
            for puzzle, needed in islice(variants(start.puzzle, start.solution, Random(seed)), _VARIANTS):
                if not any(technique.key in needed for technique in wanted):
                    continue
                # One exercise of a technique from one set of rooms, or they would look alike.
                for exercise, index in _first_situations(puzzle, wanted):
                    technique = exercise.technique
                    line = f"{technique.key}\t{to_link(puzzle)}\t{index}\t{_hardness(exercise)}\n"
                    found[technique].append((_clutter(exercise), line))
                    wanted = [other for other in wanted if other is not technique]
        batches = [rows[at : at + _BATCH] for rows in found.values() for at in range(0, len(rows), _BATCH)]
        lines = [line for batch in batches for _, line in sorted(batch)]
        output.write_bytes("".join(lines).encode())
        self.stdout.write(f"Wrote {len(lines)} exercises to {output}.")


def _first_situations(puzzle: Puzzle, wanted: list[Technique]) -> Iterator[tuple[Exercise, int]]:
    """At most one for each technique, with its place among the puzzle's situations."""
    needs_notes = False
    for index, situation in enumerate(situations(puzzle)):
        technique = situation.technique
        exercise = Exercise(technique, situation)
        is_open = sum(not situation.grid[square] for square in puzzle.squares) >= _LEAST_EMPTY * len(
            puzzle.squares
        )
        if technique in wanted and is_open and not (exercise.places and needs_notes):
            wanted = [other for other in wanted if other is not technique]
            yield exercise, index
        needs_notes = needs_notes or not exercise.places


def _hardness(exercise: Exercise) -> int:
    """How rare a right answer is among the candidates, and how much there is to the plainest."""
    candidates = sum(len(exercise.candidates(square)) for square in exercise.puzzle.squares)
    answers = {move for step in exercise.steps for move in (*step.place, *step.remove)}
    step = exercise.steps[0]
    ripples = (
        {reason.source for reason in step.reasons if reason.cause == "ripple"} if exercise.places else ()
    )
    parts = len(step.squares) + len(step.links) + len(ripples)
    return round(10 * math.log2(candidates / len(answers))) + 5 * parts


def _clutter(exercise: Exercise) -> int:
    """How poor a diagram this would make.

    A good diagram has two short ripples to follow, rests on no earlier step, and is on a small board.
    """
    step = exercise.steps[0]
    reasons = [reason for part in (step, *step.links) for reason in part.reasons if reason.cause == "ripple"]
    sources = {reason.source for reason in reasons if reason.source is not None}
    links = abs(len(step.links) - 4) if step.links else 0
    hidden = len(list(step.earlier_removals()))
    marked = sources.union(step.squares, dict(step.remove), *(link.squares for link in step.links))
    penalties = 2 * (hidden + links) + abs(len(sources) - 2) + _most_in_line(exercise.puzzle, marked)
    return 10 * penalties + 5 * max(step.numbers) + weight_of([step]) + len(exercise.puzzle.squares)


def _most_in_line(puzzle: Puzzle, squares: set[int]) -> int:
    """The most arrows along one line, where they run over each other."""
    rows, columns = zip(*(divmod(square, puzzle.width) for square in squares), strict=True)
    return max(*Counter(rows).values(), *Counter(columns).values())
