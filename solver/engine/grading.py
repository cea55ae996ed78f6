"""How hard a puzzle is. Its rounds involve no choice, so a turned or mirrored puzzle gets the same grade."""

from dataclasses import dataclass

from solver.engine.deadline import Deadline
from solver.engine.effort import effort_of
from solver.engine.layout import Layout
from solver.engine.position import Position, candidates_in
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import Round, Singles, rounds
from solver.engine.techniques import (
    LADDER,
    ONE_SQUARE_ROOM,
    ONLY_PLACE,
    SEARCH,
    SINGLE_SQUARE,
    Difficulty,
    Technique,
)

NARROW = 4
"""A round with this many singles open, or fewer, is a narrow pass."""
_ENDGAME = 0.1
"""Rounds don't count as narrow once only this share of the squares is empty: little is left to scan."""
EASY_PASSES = 1
"""The most narrow passes in an easy puzzle."""


@dataclass(frozen=True)
class Grade:
    difficulty: Difficulty
    score: int
    techniques: tuple[str, ...]
    """Those that the puzzle needs, easiest first."""
    effort: float


def grade(puzzle: Puzzle, deadline: Deadline | None = None) -> Grade:
    """Grade a puzzle that has exactly one solution."""
    position = Position(Layout(puzzle), deadline)
    position.fill(puzzle.givens)
    used: set[Technique] = set()
    narrow_passes = score = 0
    for found in rounds(position):
        if isinstance(found, Singles):
            used.update(kind_of_single(position, *single) for single in candidates_in(found.masks))
            narrow = is_narrow(position, found)
            narrow_passes += narrow
            score += 3 if narrow else 1
        else:
            used.add(found.technique)
            score += found.technique.weight
    if position.open:
        used.add(SEARCH)
        score += SEARCH.weight
    by_width = Difficulty.EASY if narrow_passes <= EASY_PASSES else Difficulty.MEDIUM
    difficulty = max([by_width, *(technique.difficulty for technique in used)], key=lambda level: level.rank)
    if _falls_to_single_squares(position.layout):
        used.discard(ONLY_PLACE)
    keys = tuple(technique.key for technique in LADDER if technique in used)
    return Grade(difficulty, score, keys, effort_of(puzzle, deadline))


def _falls_to_single_squares(layout: Layout) -> bool:
    position = Position(layout)
    position.fill(layout.puzzle.givens)
    while squares := position.last_candidates():
        position.place_all([mask & squares for mask in position.allowed])
    return not position.open


def is_narrow(position: Position, found: Round, most: int = NARROW) -> bool:
    """Whether this is a round of at most `most` singles, before the endgame."""
    return (
        isinstance(found, Singles)
        and found.size <= most
        and position.open.bit_count() > _ENDGAME * len(position.layout.puzzle.squares)
    )


def kind_of_single(position: Position, number: int, bit: int) -> Technique:
    if position.layout.room_mask[bit] == 1 << bit:
        return ONE_SQUARE_ROOM
    return SINGLE_SQUARE if position.is_last_candidate(number, bit) else ONLY_PLACE
