"""Which exercise comes next: harder after a right answer, easier after a miss, and never a recent one."""

from random import Random

from game.course.mastery import Skill
from game.guide.exercises import ORIENTATIONS, by_hardness, exercise_number, line_of

_UP, _DOWN = 10, 20
"""Places in the order of hardness. Such a staircase settles where two answers in three are right."""
_CHOICE = 8


def next_exercise(skill: Skill, rng: Random, skipped: int | None = None) -> int:
    technique = skill.technique
    ladder = by_hardness(technique)
    level, seen = 0, set() if skipped is None else {line_of(technique, skipped)}
    for outcome in skill.outcomes:
        if outcome.exercise is not None:
            level = max(0, min(level + (_UP if outcome.is_right else -_DOWN), len(ladder) - 1))
            seen.add(line_of(technique, outcome.exercise))
    unseen = [rank for rank, line in enumerate(ladder) if line not in seen]
    nearest = sorted(unseen, key=lambda rank: abs(rank - level))[:_CHOICE]
    return exercise_number(ladder[rng.choice(nearest)], rng.randrange(ORIENTATIONS))
