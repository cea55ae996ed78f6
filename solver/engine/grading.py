"""How hard a puzzle is.

The puzzle is solved in rounds. Each round makes *every* deduction of the easiest kind, so no
choice is ever made, and a rotated or mirrored puzzle gets the same grade.
"""

from dataclasses import dataclass

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout
from solver.engine.position import Position, candidates_in
from solver.engine.puzzle import Puzzle
from solver.engine.techniques import (
    LADDER,
    ONE_SQUARE_ROOM,
    ONLY_PLACE,
    SEARCH,
    SINGLE_SQUARE,
    Difficulty,
    Technique,
    easiest_findings,
)

NARROW = 4
"""A round with this many singles open, or fewer, is a narrow pass."""
ENDGAME = 0.1
"""Rounds don't count as narrow once only this share of the squares is empty: little is left to scan."""
EASY_PASSES = 1
"""The most narrow passes in an easy puzzle."""


@dataclass(frozen=True)
class Grade:
    difficulty: Difficulty
    score: int
    techniques: tuple[str, ...]
    """Those that the puzzle needs, easiest first."""


def grade(puzzle: Puzzle, deadline: Deadline | None = None) -> Grade:
    """Grade a puzzle that has exactly one solution."""
    position = Position(Layout(puzzle), deadline)
    position.fill(puzzle.givens)
    endgame = ENDGAME * len(puzzle.squares)
    used: set[Technique] = set()
    narrow_passes = score = 0
    while position.open:
        singles = position.singles()
        if singles is None:
            raise ValueError("A puzzle with no solution has no grade.")
        if open_singles := sum(mask.bit_count() for mask in singles):
            used.update(kind_of_single(position, *single) for single in candidates_in(singles))
            is_narrow = open_singles <= NARROW and position.open.bit_count() > endgame
            narrow_passes += is_narrow
            score += 3 if is_narrow else 1
            position.place_all(singles)
            continue
        technique, findings = easiest_findings(position) or (SEARCH, [])
        used.add(technique)
        score += technique.effort
        if technique is SEARCH:
            break
        for finding in findings:
            position.remove(finding.removes)
    by_width = Difficulty.EASY if narrow_passes <= EASY_PASSES else Difficulty.MEDIUM
    difficulty = max([by_width, *(technique.difficulty for technique in used)], key=lambda level: level.rank)
    return Grade(difficulty, score, tuple(technique.key for technique in LADDER if technique in used))


def kind_of_single(position: Position, number: int, bit: int) -> Technique:
    if position.layout.room_mask[bit] == 1 << bit:
        return ONE_SQUARE_ROOM
    return SINGLE_SQUARE if position.is_last_candidate(number, bit) else ONLY_PLACE
