"""One solve of a puzzle, round by round: where it flows, narrows and sticks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.engine.grading import is_narrow
from solver.engine.position import Position
from solver.engine.rounds import Singles, rounds
from solver.engine.techniques import Technique


@dataclass(slots=True)
class StuckPoint:
    """A moment when the singles run out."""

    placed: int
    """How many numbers the solver has written by then."""
    techniques: list[Technique] = field(default_factory=list)
    """One for each round that it takes to bring a single back."""
    way_out: int = 0
    """The mask of the singles that then open."""


@dataclass(slots=True)
class Playthrough:
    length: int
    """How many numbers there are to write."""
    lone: int
    """How many of them are in one-square rooms."""
    end: Position
    """Full, or as far as the techniques went."""
    rounds: int = 0
    narrow_passes: int = 0
    stuck_points: list[StuckPoint] = field(default_factory=list)


def follow(position: Position, ladder: Sequence[Technique], narrow: int) -> Playthrough:
    """Solve `position` in place. A round of at most `narrow` singles is a narrow pass."""
    lone = position.open & ~position.layout.fits[2]
    playthrough = Playthrough(position.open.bit_count(), lone.bit_count(), position)
    stuck = None
    for found in rounds(position, ladder):
        playthrough.rounds += 1
        if isinstance(found, Singles):
            if narrow and is_narrow(position, found, narrow):
                playthrough.narrow_passes += 1
            if stuck:
                stuck.way_out, stuck = sum(found.masks), None
        else:
            if not stuck:
                stuck = StuckPoint(playthrough.length - position.open.bit_count())
                playthrough.stuck_points.append(stuck)
            stuck.techniques.append(found.technique)
    return playthrough
