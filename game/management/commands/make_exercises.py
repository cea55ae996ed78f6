from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandParser

from game.guide.exercises import EXERCISES, PRACTISED, Exercise
from solver.engine.practice import situations
from solver.engine.puzzle import Puzzle
from solver.engine.steps import effort_of
from solver.engine.techniques import Difficulty, Technique
from solver.engine.verdicts import is_unique_by_search
from solver.formats import to_link
from solver.generator import generate
from solver.generator.shelves import Shelf

_KINDS = ((6, 5), (6, 6), (7, 6), (6, 7))
"""Sides and biggest rooms small enough that every note is legible on a phone."""
_LEAST_EMPTY = 0.3


class Command(BaseCommand):
    help = "Remake the positions that the guide's lessons use. The same code always writes the same file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", type=Path, default=EXERCISES, help="default: the shipped file")
        parser.add_argument("--count", type=int, default=40, help="for each technique (default: 40)")

    def handle(self, *args: Any, output: Path, **options: Any) -> None:
        found: dict[Technique, list[tuple[int, str]]] = {technique: [] for technique in PRACTISED}
        for seed, (side, biggest_room) in zip(count(), cycle(_KINDS)):
            wanted = [technique for technique in found if len(found[technique]) < options["count"]]
            if not wanted:
                break
            puzzle = _puzzle(side, biggest_room, wanted[0].difficulty, f"exercises/{seed}")
            for technique, clutter, index in _first_situations(puzzle, wanted):
                found[technique].append((clutter, f"{technique.key}\t{to_link(puzzle)}\t{index}\n"))
        lines = [line for rows in found.values() for _, line in sorted(rows)]
        output.write_bytes("".join(lines).encode())
        self.stdout.write(f"Wrote {len(lines)} exercises to {output}.")


def _puzzle(side: int, biggest_room: int, difficulty: Difficulty, seed: str) -> Puzzle:
    if difficulty is not Difficulty.BEYOND:
        level = Difficulty.MEDIUM if difficulty is Difficulty.EASY else difficulty
        return generate(Shelf(side, side, biggest_room, level), seed).puzzle
    puzzle = generate(Shelf(side, side, biggest_room, Difficulty.EXPERT), seed).puzzle
    given = [square for square in puzzle.squares if puzzle.givens[square]]
    for dropped in Random(seed).sample(given, len(given)):
        thinner = puzzle.with_givens([0 if s == dropped else n for s, n in enumerate(puzzle.givens)])
        puzzle = thinner if is_unique_by_search(thinner) else puzzle
    return puzzle


def _first_situations(puzzle: Puzzle, wanted: list[Technique]) -> Iterator[tuple[Technique, int, int]]:
    """At most one for each technique, with how cluttered its diagram would be."""
    needs_notes = False
    for index, situation in enumerate(situations(puzzle)):
        technique = situation.technique
        exercise = Exercise(technique, situation)
        is_open = sum(not situation.grid[square] for square in puzzle.squares) >= _LEAST_EMPTY * len(
            puzzle.squares
        )
        if technique in wanted and is_open and not (exercise.places and needs_notes):
            wanted = [other for other in wanted if other is not technique]
            yield technique, _clutter(exercise), index
        needs_notes = needs_notes or not exercise.places


def _clutter(exercise: Exercise) -> int:
    """A good diagram has two ripples to follow, rests on no earlier step, and is on a small board."""
    step = exercise.steps[0]
    ripples = len({reason.source for reason in step.reasons if reason.cause == "ripple"})
    links = abs(len(step.links) - 4) if step.links else 0
    hidden = len(list(step.earlier_removals()))
    return 20 * (hidden + links) + 10 * abs(ripples - 2) + effort_of([step]) + len(exercise.puzzle.squares)
