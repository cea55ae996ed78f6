"""The ladder of techniques and the difficulties that it defines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from solver.engine import chains, forks, patterns
from solver.engine.patterns import Finding
from solver.engine.position import Candidate, Position


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    BEYOND = "beyond"

    @property
    def rank(self) -> int:
        return list(Difficulty).index(self)


@dataclass(frozen=True)
class Technique:
    key: str
    """Public and stored, so it never changes. `solver.words` has the name to show."""
    difficulty: Difficulty
    """The least difficulty of a puzzle that needs it."""
    weight: int
    """Its share of the score, and how much the explanation tries to avoid it."""
    find: Callable[[Position], Iterator[Finding]] | None = None
    """Singles have none, since `Position` finds them itself, and neither has search."""
    find_one: Callable[[Position, Candidate], Iterator[Finding]] | None = None
    """Looks at a single candidate, for a technique whose `find` is slow."""


ONE_SQUARE_ROOM = Technique("one-square room", Difficulty.EASY, 0)
SINGLE_SQUARE = Technique("single square", Difficulty.EASY, 1)
ONLY_PLACE = Technique("only place", Difficulty.EASY, 2)
SEARCH = Technique("search", Difficulty.BEYOND, 200)

LADDER = (
    ONE_SQUARE_ROOM,
    SINGLE_SQUARE,
    ONLY_PLACE,
    Technique("every ripple", Difficulty.HARD, 10, patterns.every_ripple),
    Technique("naked set", Difficulty.EXPERT, 20, patterns.naked_set),
    Technique("hidden set", Difficulty.EXPERT, 24, patterns.hidden_set),
    Technique("shared pair", Difficulty.EXPERT, 28, patterns.shared_pair),
    Technique("loose pair", Difficulty.EXPERT, 30, patterns.loose_pair),
    Technique("squeeze", Difficulty.EXPERT, 32, forks.squeeze),
    Technique("lever", Difficulty.EXPERT, 34, forks.lever),
    Technique("wing", Difficulty.EXPERT, 36, forks.wing),
    Technique("chain", Difficulty.EXPERT, 40, chains.short_chain, chains.short_chain),
    Technique("long chain", Difficulty.BEYOND, 80, chains.long_chain, chains.long_chain),
    SEARCH,
)
TECHNIQUES = {technique.key: technique for technique in LADDER}


def ladder_up_to(difficulty: Difficulty) -> tuple[Technique, ...]:
    return tuple(technique for technique in LADDER if technique.difficulty.rank <= difficulty.rank)


def easiest_findings(
    position: Position, ladder: Sequence[Technique] = LADDER
) -> tuple[Technique, list[Finding]] | None:
    """All that the first technique to find anything finds."""
    for technique in ladder:
        if technique.find and (findings := list(technique.find(position))):
            return technique, findings
    return None


def easiest_finding_against(position: Position, number: int, bit: int) -> tuple[Technique, Finding] | None:
    for technique in LADDER:
        if technique.find:
            findings = (
                technique.find_one(position, (number, bit))
                if technique.find_one
                else technique.find(position)
            )
            for finding in findings:
                if dict(finding.removes).get(number, 0) >> bit & 1:
                    return technique, finding
    return None
