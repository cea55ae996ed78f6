"""What other devices wrote that a move had not seen, and how much of it that move must leave alone."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from game.moves.marks import Difference, Mark
from game.moves.rules import BRINGING_BACK
from game.saving.history import Recorded

_NUMBER = 1
"""A set of a mark's parts is a mask. Bit n is the note n, which leaves bit 0 for the number."""
_PLACES = 32
"""The place marks are this many bits higher."""
_SWEEPING = BRINGING_BACK | {"clear"}
"""These are about the board as their player saw it, so they spare all unseen work, and not just newer."""


class Conflicts:
    def __init__(self, changes: Iterable[Recorded]) -> None:
        """`changes` are those of other devices, in order."""
        self._writes: dict[int, dict[int, tuple[int, datetime]]] = defaultdict(dict)
        for change in changes:
            assert change.made, "Only changes from release 1 have no time, and they have no device."
            for square, (before, after) in change.squares.items():
                self._writes[square][_parts_changed(before, after)] = change.position, change.made
        self.spared = 0
        """The parts that have been spared so far, in any square."""

    @property
    def squares(self) -> Iterable[int]:
        return self._writes.keys()

    @property
    def spared_a_number(self) -> bool:
        return bool(self.spared & _NUMBER)

    def sparing(self, changes: Difference, do: str, saw: int, made: datetime) -> Difference:
        """`changes`, but for the numbers and notes that must stay."""
        if not self._writes:
            return changes
        amended = {}
        for square, (before, after) in changes.items():
            kept = 0
            for parts, (position, time) in self._writes.get(square, {}).items():
                if position > saw and (time > made or do in _SWEEPING):
                    kept |= parts
            self.spared |= kept & _parts_changed(before, after)
            if (mark := _blended(before, after, kept)) != before:
                amended[square] = before, mark
        return amended


def _parts_changed(before: Mark, after: Mark) -> int:
    notes = before.notes ^ after.notes | (before.places ^ after.places) << _PLACES
    return notes if before.number == after.number else notes | _NUMBER


def _blended(before: Mark, after: Mark, kept: int) -> Mark:
    return Mark(
        before.number if kept & _NUMBER else after.number,
        before.notes & kept | after.notes & ~kept,
        places=before.places & kept >> _PLACES | after.places & ~(kept >> _PLACES),
    )
