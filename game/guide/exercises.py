"""Positions for the lessons. They come from puzzles of their own, so practice spoils none in the stock."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solver.board.model import Board
from solver.engine.practice import Situation, situations
from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step, weight_of
from solver.engine.symmetry import orientations
from solver.engine.techniques import LADDER, SEARCH, Technique
from solver.formats import parse
from solver.words.techniques import WORDS

EXERCISES = Path(__file__).with_name("exercises.tsv")
"""A line is a technique, a link, which of the puzzle's situations, and how hard it is to spot there."""

ORIENTATIONS = 8
_PER_ORIENTATION = 1000

PRACTISED = tuple(technique for technique in LADDER if technique is not SEARCH)


@dataclass(frozen=True)
class Exercise:
    technique: Technique
    situation: Situation

    @property
    def puzzle(self) -> Puzzle:
        return self.situation.puzzle

    @property
    def task(self) -> str:
        return str(WORDS[self.technique.key].task)

    @property
    def places(self) -> bool:
        """Whether the technique places a number, rather than ruling one out."""
        return not self.technique.find

    @cached_property
    def steps(self) -> list[Step]:
        """Every valid use, the plainest first."""
        return sorted(self.situation.uses(), key=lambda step: weight_of([step]))

    def candidates(self, square: int) -> list[int]:
        return self.situation.candidates(square)

    def step_for(self, square: int, number: int) -> Step | None:
        return next((step for step in self.steps if (square, number) in (*step.place, *step.remove)), None)

    def board(self, label: str, scene: str = "") -> Board:
        notes = {} if self.places else {square: self.candidates(square) for square in self.puzzle.squares}
        return Board(self.puzzle, label, self.situation.grid, notes, scene)


class _Line(NamedTuple):
    link: str
    situation: int
    hardness: int


def exercise_number(line: int, orientation: int) -> int:
    """Names one of a technique's lines, in one of its rotations and mirror images."""
    return orientation * _PER_ORIENTATION + line


def line_of(technique: Technique, number: int) -> int:
    return number % _PER_ORIENTATION % len(_listed()[technique.key])


@cache
def by_hardness(technique: Technique) -> list[int]:
    """Its lines, the easiest first. Line 0 is left out: it is the lesson's diagram."""
    lines = _listed()[technique.key]
    return sorted(range(1, len(lines)), key=lambda line: lines[line].hardness)


@lru_cache(maxsize=128)
def exercise(technique: Technique, number: int) -> Exercise:
    link, situation, _ = _listed()[technique.key][line_of(technique, number)]
    puzzle = next(islice(orientations(parse(link)), number // _PER_ORIENTATION % ORIENTATIONS, None))
    return Exercise(technique, next(islice(situations(puzzle), situation, None)))


@cache
def _listed() -> dict[str, list[_Line]]:
    listed = defaultdict(list)
    for line in EXERCISES.read_text().splitlines():
        name, link, situation, hardness = line.split("\t")
        listed[name].append(_Line(link, int(situation), int(hardness)))
    return listed
