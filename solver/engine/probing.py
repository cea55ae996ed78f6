"""Supposing a number in a position with no singles, and placing all that it forces, wave after wave.

Most suppositions lead nowhere, and most of a large grid stays the same from one stuck position to the next.
So a supposition is not tried again until a room that it came near has changed.
"""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from solver.engine.layout import Layout, bits
from solver.engine.position import Candidate, Position


class _Safe(NamedTuple):
    waves: float
    """It reaches no dead end in this many."""
    region: int
    """The squares that its numbers reached."""


_last_seen: WeakKeyDictionary[Layout, tuple[list[int], dict[Candidate, _Safe]]] = WeakKeyDictionary()


def supposing(position: Position, candidate: Candidate) -> Position:
    trial = position.copy()
    trial.place(candidate[0], 1 << candidate[1])
    return trial


class Prober:
    def __init__(self, position: Position) -> None:
        self._position, layout = position, position.layout
        places = [position.places(number) for number in layout.numbers]
        before, safe = _last_seen.get(layout, (places, {}))
        changed = 0
        for old, new in zip(before, places, strict=True):
            for bit in bits((old ^ new) & ~changed):
                changed |= layout.room_mask[bit]
        # A copy, since threads share the layouts of cached exercises.
        self._safe = {
            candidate: found for candidate, found in safe.copy().items() if not found.region & changed
        }
        _last_seen[layout] = places, self._safe

    def waves_to_dead_end(self, supposed: Candidate, limit: int) -> list[list[int]] | None:
        """The waves of singles up to a dead end, or None past `limit`. Each is at least one link."""
        if (safe := self._safe.get(supposed)) and safe.waves >= limit:
            return None
        self._position.deadline.check()
        trial = supposing(self._position, supposed)
        # Not `rounds`: this runs for every candidate, and made grading the hardest puzzles 4% slower.
        waves: list[list[int]] = []
        while (singles := trial.singles()) is not None:
            if not any(singles):
                self._remember(trial, math.inf)
                return None
            if len(waves) == limit:
                self._remember(trial, limit, supposed)
                return None
            waves.append(singles)
            if not trial.place_all(singles):
                break
        return waves

    def _remember(self, trial: Position, waves: float, only: Candidate | None = None) -> None:
        """Note a supposition as safe. If it never fails, nor does any number that it forces."""
        peers, added = trial.layout.peers, self._position.open ^ trial.open
        placed = [
            (n, bit) for n, mask in enumerate(trial.placed) if mask & added for bit in bits(mask & added)
        ]
        region = added
        for number, bit in placed:
            region |= peers[number][bit]
        self._safe.update(dict.fromkeys([only] if only else placed, _Safe(waves, region)))
