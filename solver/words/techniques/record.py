"""The words that every technique has."""

from collections.abc import Callable
from dataclasses import dataclass

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language.translation import LazyMessage


@dataclass(frozen=True, kw_only=True)
class TechniqueWords:
    name: LazyMessage
    """As it stands within a sentence."""
    title: LazyMessage
    gist: LazyMessage
    """One line, for a list of techniques."""
    lesson: LazyMessage
    """HTML."""
    task: LazyMessage | None
    """What its exercises ask. None if it can't be practised."""
    nudge: LazyMessage
    """A hint's first stage. `solver.words.steps.nudge` has the slots that it may use."""
    describe: Callable[[Puzzle, Step], str]
