"""The words that every technique has."""

from collections.abc import Callable
from dataclasses import dataclass

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext_lazy
from solver.language.translation import LazyMessage

TRY_EACH_NUMBER = gettext_lazy("Look at {squares}, shaded. Try each number that could go there.")
"""The nudge of the techniques that have no one room to look at."""


@dataclass(frozen=True, kw_only=True)
class TechniqueWords:
    name: LazyMessage
    """As it stands within a sentence."""
    title: LazyMessage
    lesson: LazyMessage
    """HTML."""
    task: LazyMessage | None
    """What its exercises ask. None if it can't be practised."""
    nudge: LazyMessage
    """A hint's first stage. It may use the shaded `{room}` or `{squares}`, and the step's `{number}`."""
    describe: Callable[[Puzzle, Step], str]
