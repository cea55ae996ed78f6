"""What Check and Hint find in a player's position."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from game.advice.notes import Notes, wrongly_struck
from game.models import StoredPuzzle
from game.moves.marks import Mark, Marks, grid_of
from game.moves.rewind import wrong_squares
from solver.board.scenes import Frame, Scene, frames
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import Breach, breaches
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, TECHNIQUES
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.phrases import room_name, some_names
from solver.words.steps import nudge
from solver.words.techniques import MISTAKE
from solver.workers.jobs import steps_to_next_number

_BREACHES_TOLD = 5


@dataclass(frozen=True)
class CheckResult:
    puzzle: Puzzle
    wrong: list[int]
    breaches: list[Breach]
    empty: int
    struck: list[int]
    """The empty squares whose true number was struck out of the notes."""

    @property
    def quietly_wrong(self) -> list[int]:
        """Not the solution, though they break no rule yet."""
        in_breach = {square for breach in self.breaches for square in breach.squares}
        return [square for square in self.wrong if square not in in_breach]

    def summary(self) -> str:
        """What kinds of wrong number there are, without saying where."""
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
        if self.struck:
            message = ngettext(
                "At {squares}, you have struck out the number that belongs there.",
                "At {squares}, you have struck out the numbers that belong there.",
                len(self.struck),
            )
            told.append(message.format(squares=some_names(self.puzzle, self.struck)))
        return told

    def where(self) -> str:
        squares = some_names(self.puzzle, sorted(self.wrong + self.struck))
        return gettext("Wrong: {squares}.").format(squares=squares)

    def scene(self) -> SafeString:
        scene = Scene(self.puzzle).frame(self.quietly_wrong + self.struck, "mistake perhaps")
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
    number: int = 0
    """What Apply writes in the square. 0 erases it."""
    notes: Marks = field(default_factory=dict)
    """If there are any, Apply adds these notes and strikes instead."""

    def signature(self, grid: Grid) -> str:
        """Tells it from the hint before. static/js/core/advice.js signs its own alike."""
        change = self.notes.get(self.square)
        what = f"+{change.notes} -{change.struck}" if change else f"{self.number} {grid[self.square]}"
        return f"{self.square} {what}"


def check(stored: StoredPuzzle, marks: Marks) -> CheckResult:
    puzzle, grid = stored.parsed, grid_of(stored.parsed, marks)
    wrong = wrong_squares(marks, stored.answer)
    empty = sum(not grid[square] for square in puzzle.squares)
    broken = list(breaches(puzzle, grid)) if wrong else []
    return CheckResult(puzzle, wrong, broken, empty, wrongly_struck(marks, stored.answer))


def hint(stored: StoredPuzzle, marks: Marks, near: int | None = None) -> Hint:
    """A mistake, or else the one next deduction, on a board that is not yet solved."""
    puzzle, grid = stored.parsed, grid_of(stored.parsed, marks)
    if (found := check(stored, marks)).wrong:
        return _wrong_number_hint(found, grid)
    if found.struck:
        return _wrong_strike_hint(puzzle, found.struck[0], stored.answer[found.struck[0]])
    notes = Notes(puzzle, marks, stored.answer)
    step = steps_to_next_number(puzzle, grid, stored.answer, notes.ruled_out, near)[0]
    if step.place:
        return number_hint(puzzle, [step])
    why = list(frames(puzzle, step))
    return Hint(
        step.technique, _where(puzzle, step), why, step.remove[0][0], notes=notes.showing(step.remove)
    )


def number_hint(puzzle: Puzzle, steps: Sequence[Step]) -> Hint:
    """The last step places the number."""
    hardest = max((TECHNIQUES[step.technique] for step in steps), key=LADDER.index)
    why = [frame for step in steps for frame in frames(puzzle, step)]
    return Hint(hardest.key, _where(puzzle, steps[0]), why, *steps[-1].place[0])


def _some_break_a_rule(count: int) -> str:
    return ngettext("One breaks a rule.", "{count} of them break a rule.", count).format(count=count)


def _some_are_quietly_wrong(count: int) -> str:
    return ngettext(
        "One breaks no rule yet, but is not the solution.",
        "{count} of them break no rule yet, but are not the solution.",
        count,
    ).format(count=count)


def _where(puzzle: Puzzle, step: Step) -> Frame:
    return Frame(step.technique, nudge(puzzle, step), Scene(puzzle).tint(step.area(puzzle)).svg())


def _wrong_number_hint(found: CheckResult, grid: Grid) -> Hint:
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
    where = gettext("First, a mistake: look again at the shaded room at {room}.")
    return Hint(MISTAKE, _room_at_fault(puzzle, square, where), [Frame(MISTAKE, text, scene.svg())], square)


def _wrong_strike_hint(puzzle: Puzzle, square: int, number: int) -> Hint:
    where = gettext("First, a mistake: look again at your notes in the shaded room at {room}.")
    text = gettext("You have struck out the {number} at {square}, but nothing rules it out.").format(
        number=number, square=puzzle.name(square)
    )
    scene = Scene(puzzle).frame([square], "mistake perhaps")
    why, restored = [Frame(MISTAKE, text, scene.svg())], {square: Mark(notes=1 << number)}
    return Hint(MISTAKE, _room_at_fault(puzzle, square, where), why, square, notes=restored)


def _room_at_fault(puzzle: Puzzle, square: int, message: str) -> Frame:
    room = puzzle.room_at(square)
    return Frame(
        MISTAKE, message.format(room=room_name(puzzle, room)), Scene(puzzle).tint(room, "broken").svg()
    )
