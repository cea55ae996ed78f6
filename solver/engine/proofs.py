"""When no single is left: the lightest run of removals that leads to one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from solver.engine.layout import bits
from solver.engine.patterns import Finding
from solver.engine.position import Candidate, Position, candidates_in
from solver.engine.rounds import DeadEnd, Singles, rounds
from solver.engine.step_building import removal_step, ways_to_place
from solver.engine.steps import Step, weight_of
from solver.engine.techniques import Technique, easiest_finding_against


def lightest_proof(start: Position) -> list[Step] | None:
    """Removal steps, then the placement that needs them. None if the techniques run out.

    A step makes every removal that its pattern allows, needed or not, so that no fact is told twice.
    """
    log = RemovalLog(start)
    # A puzzle whose verdict ran out of time may have no solution.
    with suppress(DeadEnd):
        for played, found in enumerate(rounds(log.position)):
            if isinstance(found, Singles):
                proof = log.proof()
                is_as_found = len(proof) <= 2 and (played <= 1 or proof[0].links)
                return proof if is_as_found else _retold(start, proof)
            log.record(found.technique, sorted(found.findings, key=_size))
    return None


def _size(finding: Finding) -> tuple[int, int]:
    return len(finding.chain), finding.squares.bit_count()


def _retold(start: Position, proof: list[Step]) -> list[Step]:
    """Find each removal again, in turn. Those of one round were found without knowing of each other,
    and those of a later round lack what untold steps had removed."""
    log, made = RemovalLog(start), 0
    needed = {candidate for step in proof for candidate in step.earlier_removals()}
    for square, number in (candidate for step in proof for candidate in step.remove if candidate in needed):
        bit = start.layout.bit_of[square]
        if log.position.places(number) >> bit & 1 and not log.singles():
            found = easiest_finding_against(log.position, number, bit)
            assert found, "Knowing more never takes a deduction away."
            log.record(found[0], [found[1]])
            log.position.remove(found[1].removes)
            made += 1
    retold = log.proof()
    has_untold_steps = len(retold) <= made
    return _retold(start, retold) if has_untold_steps and len(retold) < len(proof) else retold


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
        return min(([*self.needed_for(step), step] for step in placements), key=weight_of)

    def needed_for(self, placement: Step) -> list[Step]:
        """Walk back from a placement: the steps that it rests on, in the order in which they were found."""
        needed: set[_Removal] = set()
        wanted = list(placement.earlier_removals())
        for candidate in wanted:
            # A candidate that is not listed was removed by a step that has been told already.
            if (removal := self._removed_by.get(candidate)) and removal not in needed:
                wanted += removal.step.earlier_removals()
                needed.add(removal)
        return [removal.step for removal in sorted(needed, key=lambda removal: removal.order)]
