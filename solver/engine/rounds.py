"""The solving loop. Each round makes every deduction of the easiest kind, so no choice is ever made."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solver.engine.patterns import Finding
from solver.engine.position import Position
from solver.engine.techniques import LADDER, Technique, easiest_findings


class DeadEnd(ValueError):
    """The position has no solution."""


@dataclass(slots=True)
class Singles:
    """A round that places numbers."""

    masks: list[int]
    """By number, the squares that take it."""

    @property
    def size(self) -> int:
        return sum(map(int.bit_count, self.masks))


@dataclass(slots=True)
class Removals:
    """A round with no single, in which one technique removes candidates."""

    technique: Technique
    findings: list[Finding]


Round = Singles | Removals


def rounds(
    position: Position,
    ladder: Sequence[Technique] = LADDER,
    choose: Callable[[Position, list[int]], list[int]] | None = None,
) -> Iterator[Round]:
    """Solve `position` in place, until it is full or `ladder` finds nothing. Raises `DeadEnd`.

    A round is yielded before it is played, so the caller sees the position in which it was found.
    Singles are played whatever the ladder: all that are open, or those of them that `choose` picks.
    """
    while position.open:
        singles = position.singles()
        if singles is None:
            raise DeadEnd
        if any(singles):
            chosen = choose(position, singles) if choose else singles
            yield Singles(chosen)
            if not position.place_all(chosen):
                raise DeadEnd
        elif found := easiest_findings(position, ladder):
            removals = Removals(*found)
            yield removals
            for finding in removals.findings:
                position.remove(finding.removes)
        else:
            return


def deduce(position: Position, ladder: Sequence[Technique]) -> bool:
    """Go as far as these techniques can. False at a dead end."""
    try:
        for _ in rounds(position, ladder):
            pass
    except DeadEnd:
        return False
    return True
