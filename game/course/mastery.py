"""What a run of attempts at one technique adds up to. docs/learning.md has the method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler

from solver.engine.techniques import ONE_SQUARE_ROOM, Technique

MASTERED = 0.95
_FORGOTTEN = 0.75
"""Mastery lasts until here, so that it outlives one miss."""
_READY = 0.85
"""Known well enough to be used in a real puzzle."""

_GUESS, _SLIP, _LEARN = 0.25, 0.1, 0.1
_SUREST = 0.995
"""Short of certainty, so that a few misses always tell."""

SITTING = 3
"""The fewest attempts that count as a review."""
_SITTING_LASTS = timedelta(hours=12)
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Outcome(NamedTuple):
    made: datetime
    is_right: bool
    exercise: int | None = None
    """None if it was in a game."""


@dataclass(frozen=True)
class Skill:
    technique: Technique
    outcomes: Sequence[Outcome]
    """The oldest first."""

    @property
    def known(self) -> float:
        """The chance that the player has the technique."""
        return self._traced[0]

    @cached_property
    def _traced(self) -> tuple[float, bool]:
        """That chance, by Bayesian knowledge tracing, and whether it is mastered."""
        is_mastered = False
        known = 0.6 if self.technique is ONE_SQUARE_ROOM else 0.1 if self.technique.find else 0.25
        for outcome in self.outcomes:
            if_known, if_not = (1 - _SLIP, _GUESS) if outcome.is_right else (_SLIP, 1 - _GUESS)
            known = known * if_known / (known * if_known + (1 - known) * if_not)
            known = min(known + (1 - known) * _LEARN, _SUREST)
            is_mastered = known >= (_FORGOTTEN if is_mastered else MASTERED)
        return known, is_mastered

    @property
    def state(self) -> Literal["new", "growing", "mastered"]:
        return "new" if not self.outcomes else "mastered" if self._traced[1] else "growing"

    @property
    def is_ready(self) -> bool:
        return self.state == "mastered" or self.known >= _READY

    @property
    def percent(self) -> int:
        """How far it is towards mastery."""
        if not any(outcome.is_right for outcome in self.outcomes):
            return 0
        return 100 if self.state == "mastered" else int(100 * self.known / MASTERED)

    @cached_property
    def due(self) -> datetime | None:
        """When it should next be practised, by FSRS. Nobody forgets the one-square room."""
        if self.technique is ONE_SQUARE_ROOM or not self.is_ready:
            return None
        card = Card(card_id=0)  # Left to name itself, a card sleeps.
        for sitting in self._sittings():
            is_good = 3 * sum(outcome.is_right for outcome in sitting) >= 2 * len(sitting)
            went_well = is_good or all(outcome.is_right for outcome in sitting[-SITTING:])
            card, _ = _SCHEDULER.review_card(
                card, Rating.Good if went_well else Rating.Again, sitting[-1].made
            )
        return card.due if card.last_review else None

    def is_due(self, now: datetime) -> bool:
        return bool(self.due and self.due <= now)

    def _sittings(self) -> Iterator[list[Outcome]]:
        sitting: list[Outcome] = []
        for outcome in self.outcomes:
            if len(sitting) >= SITTING and outcome.made - sitting[SITTING - 1].made > _SITTING_LASTS:
                yield sitting
                sitting = []
            sitting.append(outcome)
        if len(sitting) >= SITTING:
            yield sitting
