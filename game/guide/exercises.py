"""Positions for the lessons. They come from puzzles of their own, so practice spoils none in the stock."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path

from solver.board.model import Board
from solver.engine.practice import Situation, situations
from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step, effort_of
from solver.engine.techniques import LADDER, SEARCH, Technique
from solver.formats import parse
from solver.words.techniques import WORDS

EXERCISES = Path(__file__).with_name("exercises.tsv")
"""A line is a technique, a link, and which of the puzzle's situations. A technique's plainest comes first."""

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
        return sorted(self.situation.uses(), key=lambda step: effort_of([step]))

    def candidates(self, square: int) -> list[int]:
        return self.situation.candidates(square)

    def step_for(self, square: int, number: int) -> Step | None:
        return next((step for step in self.steps if (square, number) in (*step.place, *step.remove)), None)

    def board(self, label: str, scene: str = "", board_id: str = "") -> Board:
        notes = {} if self.places else {square: self.candidates(square) for square in self.puzzle.squares}
        return Board(self.puzzle, label, self.situation.grid, notes, scene, board_id)


def exercise_count(technique: Technique) -> int:
    return len(_listed()[technique.key])


@lru_cache(maxsize=128)
def exercise(technique: Technique, index: int) -> Exercise:
    link, situation = _listed()[technique.key][index]
    return Exercise(technique, next(islice(situations(parse(link)), situation, None)))


@cache
def _listed() -> dict[str, list[tuple[str, int]]]:
    listed = defaultdict(list)
    for line in EXERCISES.read_text().splitlines():
        name, link, situation = line.split("\t")
        listed[name].append((link, int(situation)))
    return listed
