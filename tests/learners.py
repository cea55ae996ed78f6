"""Simulated players. Their rates are drawn at random, and are not those that the course assumes."""

import math
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from game.course.choosing import next_exercise
from game.course.mastery import Outcome, Skill
from game.guide.exercises import by_hardness, line_of
from solver.engine.techniques import TECHNIQUES

TECHNIQUE = TECHNIQUES["every ripple"]
START = datetime(2026, 1, 1, tzinfo=UTC)


class Course(NamedTuple):
    is_mastered: bool
    knows: bool
    after_learning: int
    """Exercises done once the player had the technique."""


def practise(rng, *, can_learn=True, most=30):
    """Until the course says mastered. The player learns at some moment, guesses before, and slips after."""
    learn, guess, slip = rng.uniform(0.05, 0.4) * can_learn, rng.uniform(0.02, 0.3), rng.uniform(0.02, 0.2)
    outcomes, knows, after = [], False, 0
    while len(outcomes) < most and Skill(TECHNIQUE, outcomes).state != "mastered":
        outcomes.append(Outcome(START, rng.random() < (1 - slip if knows else guess)))
        after += knows
        knows = knows or rng.random() < learn
    return Course(Skill(TECHNIQUE, outcomes).state == "mastered", knows, after)


def climb(rng, ability, count=50):
    """The rank and outcome of each exercise, for a player whose chance is even at rank `ability`."""
    outcomes, ranks = [], []
    for _ in range(count):
        number = next_exercise(Skill(TECHNIQUE, outcomes), rng)
        ranks.append(by_hardness(TECHNIQUE).index(line_of(TECHNIQUE, number)))
        outcomes.append(Outcome(START, rng.random() < 1 / (1 + math.exp((ranks[-1] - ability) / 15)), number))
    return ranks, [outcome.is_right for outcome in outcomes]


def remember(rng, *, refreshes, days=180):
    """The chance of recall at the end, and the sittings that it took. Each one slows the forgetting."""
    half_life, growth = rng.uniform(5, 30), rng.uniform(2, 4)
    outcomes, last, sittings = [Outcome(START, True)] * 4, 0, 0
    skill = Skill(TECHNIQUE, outcomes)
    for day in range(1, days) if refreshes else ():
        if skill.is_due(now := START + timedelta(days=day)):
            recalls = rng.random() < 2 ** ((last - day) / half_life)
            outcomes = [
                *outcomes,
                *(Outcome(now, right) for right in [False] * 2 * (not recalls) + [True] * 3),
            ]
            half_life *= growth if recalls else 1.2
            skill, last, sittings = Skill(TECHNIQUE, outcomes[-50:]), day, sittings + 1
    return 2 ** ((last - days) / half_life), sittings
