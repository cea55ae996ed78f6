"""What Check and Hint find in a player's position. Only numbers count: notes may be wrong or missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from game.models import StoredPuzzle
from solver.board.scenes import Frame, Scene, frames
from solver.engine.explanation import next_steps
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import Breach, breaches
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, TECHNIQUES, Difficulty
from solver.words.breaches import describe_breach
from solver.words.phrases import sentences, some_names
from solver.words.steps import nudge
from solver.words.techniques import MISTAKE
from solver.workers.pool import in_worker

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
        if loud and quiet:
            return sentences(_some_break_a_rule(loud), _some_are_quietly_wrong(quiet))
        if loud:
            return ngettext("It breaks a rule.", "They break a rule.", loud)
        return ngettext(
            "It breaks no rule yet, but is not the solution.",
            "They break no rule yet, but are not the solution.",
            quiet,
        )

    def sentences(self) -> list[str]:
        told = [describe_breach(self.puzzle, breach) for breach in self.breaches[:_BREACHES_TOLD]]
        if len(self.breaches) > _BREACHES_TOLD:
            told.append(gettext("More broken rules are shaded on the board."))
        if quiet := self.quietly_wrong:
            message = ngettext(
                "{squares} breaks no rule yet, but is not the solution.",
                "{squares} break no rule yet, but are not the solution.",
                len(quiet),
            )
            told.append(message.format(squares=some_names(self.puzzle, quiet)))
        return told

    def where(self) -> str:
        return gettext("Wrong: {squares}.").format(squares=some_names(self.puzzle, self.wrong))

    def scene(self) -> SafeString:
        scene = Scene(self.puzzle).frame(self.quietly_wrong, "mistake perhaps")
        for breach in self.breaches:
            scene.breach(breach, at_fault=self.wrong)
        return scene.svg()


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
        steps = in_worker(next_steps, puzzle, grid, stored.answer, near=near, timeout=_HINT_SECONDS)
    else:
        steps = next_steps(puzzle, grid, stored.answer, near=near, timeout=_HINT_SECONDS)
    hardest = max((TECHNIQUES[step.technique] for step in steps), key=LADDER.index)
    why = [frame for step in steps for frame in frames(puzzle, step)]
    return Hint(hardest.key, _where(puzzle, steps), why, *steps[-1].place[0])


def _some_break_a_rule(count: int) -> str:
    return ngettext("One breaks a rule.", "{count} of them break a rule.", count).format(count=count)


def _some_are_quietly_wrong(count: int) -> str:
    return ngettext(
        "One breaks no rule yet, but is not the solution.",
        "{count} of them break no rule yet, but are not the solution.",
        count,
    ).format(count=count)


def _where(puzzle: Puzzle, steps: Sequence[Step]) -> Frame:
    first = steps[0]
    area = first.area(puzzle)
    text = nudge(puzzle, first)
    if len(steps) > 1:
        message = ngettext(
            "That is the first of {count} step to the next number.",
            "That is the first of {count} steps to the next number.",
            len(steps),
        )
        text = sentences(text, message.format(count=len(steps)))
    return Frame(first.technique, text, Scene(puzzle).tint(area).svg())


def _mistake_hint(found: CheckResult, grid: Grid) -> Hint:
    """A broken rule comes first, since the player can see that for themselves."""
    puzzle = found.puzzle
    if found.breaches:
        breach = found.breaches[0]
        square = next(square for square in breach.squares if square in found.wrong)
        remedy = gettext("The one at {square} has to go.").format(square=puzzle.name(square))
        text = sentences(describe_breach(puzzle, breach), remedy)
        scene = Scene(puzzle).breach(breach, at_fault=[square])
    else:
        square = found.wrong[0]
        message = gettext("The {number} at {square} breaks no rule yet, but it is not the solution.")
        text = message.format(number=grid[square], square=puzzle.name(square))
        scene = Scene(puzzle).frame([square], "mistake perhaps")
    room = puzzle.room_at(square)
    where = gettext("First, a mistake: look again at the shaded room at {room}.").format(
        room=puzzle.name(room[0])
    )
    frame = Frame(MISTAKE, where, Scene(puzzle).tint(room, "broken").svg())
    return Hint(MISTAKE, frame, [Frame(MISTAKE, text, scene.svg())], square, 0)
