"""Positions in which one technique is the next move, and every use of it there."""

from collections.abc import Iterator

from solver.engine.evidence import removal_step, ways_to_place
from solver.engine.grading import kind_of_single
from solver.engine.layout import Layout
from solver.engine.position import Position, moves
from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, Technique, easiest_findings


def situations(puzzle: Puzzle) -> Iterator[tuple[Technique, Position]]:
    """Each position on the way through a puzzle, with the easiest technique that works in it."""
    position = Position(Layout(puzzle))
    position.fill(puzzle.givens)
    while position.open:
        if kinds := {move: kind_of_single(position, *move) for move in moves(position.singles() or [])}:
            easiest = min(kinds.values(), key=LADDER.index)
            yield easiest, position.copy()
            for (number, bit), kind in kinds.items():
                if kind is easiest:
                    position.place(number, 1 << bit)
        elif found := easiest_findings(position):
            yield found[0], position.copy()
            for finding in found[1]:
                position.remove(finding.removes)
        else:
            return


def uses(position: Position, technique: Technique) -> list[Step]:
    if technique.find_one:
        candidates = moves([mask & position.open for mask in position.allowed])
        findings = [finding for move in candidates for finding in technique.find_one(position, move)]
    elif technique.find:
        findings = list(technique.find(position))
    else:
        steps = (step for move in moves(position.singles() or []) for step in ways_to_place(position, *move))
        return [step for step in steps if step.technique == technique.key]
    return [removal_step(position, technique, finding) for finding in findings]
