"""What Check and Hint find in a player's position. Only numbers count: notes may be wrong or missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from game.models import StoredPuzzle
from solver.board.scenes import Frame, Scene, frames
from solver.engine.explanation import next_steps
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import Breach, breaches
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, TECHNIQUES, Difficulty
from solver.words.steps import describe_breach, names, shortened
from solver.workers.pool import run_apart

MISTAKE = "mistake"
_BREACHES_TOLD = 5
_HINT_SECONDS = 2


@dataclass(frozen=True)
class CheckResult:
    puzzle: Puzzle
    wrong: list[int]
    breaches: list[Breach]
    empty: int

    @property
    def is_solved(self) -> bool:
        return not (self.wrong or self.empty)

    @property
    def quietly_wrong(self) -> list[int]:
        """Not the solution, though they break no rule yet."""
        in_breach = {square for breach in self.breaches for square in breach.squares}
        return [square for square in self.wrong if square not in in_breach]

    def summary(self) -> str:
        """What kind of mistakes there are, without saying where."""
        quiet = len(self.quietly_wrong)
        loud = len(self.wrong) - quiet
        kinds = [
            (loud, "breaks a rule.", "break a rule."),
            (
                quiet,
                "breaks no rule yet, but is not the solution.",
                "break no rule yet, but are not the solution.",
            ),
        ]
        told = []
        for count, singular, plural in kinds:
            if count == len(self.wrong):
                told.append(f"It {singular}" if count == 1 else f"They {plural}")
            elif count:
                told.append(f"One {singular}" if count == 1 else f"{count} of them {plural}")
        return " ".join(told)

    def sentences(self) -> list[str]:
        told = [describe_breach(self.puzzle, breach) for breach in self.breaches[:_BREACHES_TOLD]]
        if len(self.breaches) > _BREACHES_TOLD:
            told.append("More broken rules are shaded on the board.")
        if quiet := self.quietly_wrong:
            verbs = "breaks no rule yet, but is" if len(quiet) == 1 else "break no rule yet, but are"
            told.append(f"{self._named(quiet)} {verbs} not the solution.")
        return told

    def where(self) -> str:
        return f"Wrong: {self._named(self.wrong)}."

    def scene(self) -> SafeString:
        scene = Scene(self.puzzle).frame(self.quietly_wrong, "mistake perhaps")
        for breach in self.breaches:
            scene.breach(breach, at_fault=self.wrong)
        return scene.svg()

    def _named(self, squares: list[int]) -> str:
        return shortened([self.puzzle.name(square) for square in squares])


@dataclass(frozen=True)
class Hint:
    technique: str
    """The hardest that it uses, or `MISTAKE`."""
    where: Frame
    why: Sequence[Frame]
    square: int
    number: int
    """What Apply writes in the square. 0 erases it."""


def check(stored: StoredPuzzle, grid: Grid) -> CheckResult:
    puzzle = stored.parsed
    wrong = [square for square in puzzle.squares if grid[square] not in (0, stored.answer[square])]
    empty = sum(not grid[square] for square in puzzle.squares)
    return CheckResult(puzzle, wrong, list(breaches(puzzle, grid)) if wrong else [], empty)


def hint(stored: StoredPuzzle, grid: Grid, near: int | None = None) -> Hint:
    """For a grid that is not yet solved."""
    puzzle = stored.parsed
    if (found := check(stored, grid)).wrong:
        return _mistake_hint(found, grid)
    if stored.difficulty == Difficulty.BEYOND:
        steps = run_apart(next_steps, puzzle, grid, stored.answer, near=near, timeout=_HINT_SECONDS)
    else:
        steps = next_steps(puzzle, grid, stored.answer, near=near, timeout=_HINT_SECONDS)
    hardest = max((TECHNIQUES[step.technique] for step in steps), key=LADDER.index)
    why = [frame for step in steps for frame in frames(puzzle, step)]
    return Hint(hardest.key, _where(puzzle, steps), why, *steps[-1].place[0])


def _where(puzzle: Puzzle, steps: Sequence[Step]) -> Frame:
    first = steps[0]
    area = first.room or first.squares
    room, number = f"the shaded room at {puzzle.name(area[0])}", first.numbers[0]
    text = {
        "one-square room": f"Look at {room}. How many squares does it have?",
        "single square": f"Look at {room}. One of its squares has only one number left.",
        "only place": f"Look at {room}. Where can its {number} go?",
        "every ripple": f"Look at {room}. Wherever its {number} goes, what must the ripple reach?",
        "naked set": f"Look at {room}. Some of its squares use up the same few numbers.",
        "hidden set": f"Look at {room}. Some of its numbers fit only the same few squares.",
    }.get(first.technique, f"Look at {names(puzzle, area)}, shaded. Try each number that could go there.")
    if len(steps) > 1:
        text += f" That is the first of {len(steps)} steps to the next number."
    return Frame(first.technique, text, Scene(puzzle).tint(area).svg())


def _mistake_hint(found: CheckResult, grid: Grid) -> Hint:
    """A broken rule comes first, since the player can see that for themselves."""
    puzzle = found.puzzle
    if found.breaches:
        breach = found.breaches[0]
        square = next(square for square in breach.squares if square in found.wrong)
        text = f"{describe_breach(puzzle, breach)} The one at {puzzle.name(square)} has to go."
        scene = Scene(puzzle).breach(breach, at_fault=[square])
    else:
        square = found.wrong[0]
        text = f"The {grid[square]} at {puzzle.name(square)} breaks no rule yet, but it is not the solution."
        scene = Scene(puzzle).frame([square], "mistake perhaps")
    room = puzzle.room_at(square)
    where = f"First, a mistake: look again at the shaded room at {puzzle.name(room[0])}."
    frame = Frame(MISTAKE, where, Scene(puzzle).tint(room, "broken").svg())
    return Hint(MISTAKE, frame, [Frame(MISTAKE, text, scene.svg())], square, 0)
