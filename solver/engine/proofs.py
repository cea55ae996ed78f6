"""When no single is left: the lightest run of removals that leads to one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from solver.engine.layout import bits
from solver.engine.patterns import Finding
from solver.engine.position import Candidate, Position, candidates_in
from solver.engine.rounds import DeadEnd, Singles, rounds
from solver.engine.step_building import removal_step, ways_to_place
from solver.engine.steps import Step, effort_of
from solver.engine.techniques import Technique, easiest_finding_against


def lightest_proof(start: Position) -> list[Step] | None:
    """Removal steps, then the placement that needs them. None if the techniques run out."""
    log = RemovalLog(start)
    # A puzzle whose verdict ran out of time may have no solution.
    with suppress(DeadEnd):
        for found in rounds(log.position):
            if isinstance(found, Singles):
                proof = log.proof()
                return proof if len(proof) <= 2 else _retold(start, proof)
            log.record(found.technique, sorted(found.findings, key=_size))
    return None


def _size(finding: Finding) -> tuple[int, int]:
    return len(finding.chain), finding.squares.bit_count()


def _retold(start: Position, proof: list[Step]) -> list[Step]:
    """Find each removal again, in turn. Those of one round were found without knowing of each other."""
    log = RemovalLog(start)
    for step in proof[:-1]:
        needed = [(number, start.layout.bit_of[square]) for square, number in step.remove]
        for number, bit in needed:
            if log.position.places(number) >> bit & 1 and not log.singles():
                found = easiest_finding_against(log.position, number, bit)
                assert found, "Knowing more never takes a deduction away."
                removes = dict(found[1].removes)
                kept = tuple((n, removes.get(n, 0) & 1 << b) for n, b in needed)
                log.record(found[0], [found[1]._replace(removes=kept)])
                log.position.remove(kept)
    return log.proof()


@dataclass(eq=False)
class _Removal:
    """A finding that a placement may turn out to need. Most never have their evidence gathered."""

    order: int
    position: Position
    technique: Technique
    finding: Finding

    @cached_property
    def step(self) -> Step:
        return removal_step(self.position, self.technique, self.finding)


class RemovalLog:
    """A position, and the finding that removed each candidate on the way to it."""

    def __init__(self, start: Position) -> None:
        self.position = start.copy()
        self._removed_by: dict[tuple[int, int], _Removal] = {}

    def singles(self) -> list[Candidate]:
        return candidates_in(self.position.singles() or [])

    def record(self, technique: Technique, findings: Sequence[Finding]) -> None:
        """Note findings, before their removals are made. Of two against a candidate, the first counts."""
        before = self.position.copy()
        for finding in findings:
            removal = _Removal(len(self._removed_by), before, technique, finding)
            for number, mask in finding.removes:
                for bit in bits(mask):
                    self._removed_by.setdefault((before.layout.square_at[bit], number), removal)

    def proof(self) -> list[Step]:
        placements = (step for single in self.singles() for step in ways_to_place(self.position, *single))
        return min(map(self._steps_for, placements), key=effort_of)

    def needed_for(self, placement: Step) -> dict[_Removal, set[tuple[int, int]]]:
        """Walk back from a placement: each removal that it rests on, with the candidates that matter."""
        needed: dict[_Removal, set[tuple[int, int]]] = {}
        wanted = list(placement.earlier_removals())
        for candidate in wanted:
            # A candidate that is not listed was removed by a step that has been told already.
            if removal := self._removed_by.get(candidate):
                if removal not in needed:
                    wanted += removal.step.earlier_removals()
                needed.setdefault(removal, set()).add(candidate)
        return needed

    def _steps_for(self, placement: Step) -> list[Step]:
        needed = self.needed_for(placement)
        in_order = sorted(needed, key=lambda removal: removal.order)
        return [*(replace(r.step, remove=tuple(sorted(needed[r]))) for r in in_order), placement]
