"""What Check finds in a player's position, and how it says so."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from game.models import StoredPuzzle
from game.moves.boards import notes_in
from game.moves.marks import Marks, grid_of
from game.moves.rewind import Rewind, rewind
from game.moves.rules import Edit
from solver.board.scenes import Scene
from solver.engine.notes import LeftOut
from solver.engine.puzzle import Puzzle
from solver.engine.rules import Breach, breaches, wrong_squares
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.notes import describe_left_out
from solver.words.phrases import some_names

_BREACHES_TOLD = 5


@dataclass(frozen=True)
class CheckResult:
    puzzle: Puzzle
    wrong: list[int]
    breaches: list[Breach]
    empty: int
    left_out: list[LeftOut]
    rewind: Rewind

    @property
    def wrongly_marked(self) -> list[int]:
        """The squares whose notes or place marks are at fault."""
        return sorted({square for each in self.left_out for square in each.places or [each.square]})

    @property
    def quietly_wrong(self) -> list[int]:
        """The wrong squares that break no rule yet."""
        in_breach = {square for breach in self.breaches for square in breach.squares}
        return [square for square in self.wrong if square not in in_breach]

    def headline(self) -> str:
        if not (count := len(self.wrong)):
            return gettext("Your notes or place marks have a mistake.")
        return ngettext("{count} number is wrong.", "{count} numbers are wrong.", count).format(count=count)

    def detail(self) -> str:
        if not (count := len(self.wrong)):
            count = len(self.left_out)
            return ngettext(
                "They leave a number out of the square where it belongs.",
                "They leave {count} numbers out of the squares where they belong.",
                count,
            ).format(count=count)
        whole = ngettext(
            "Rewind goes back to before it was written.",
            "Rewind goes back to before they were written.",
            count,
        )
        partly = ngettext(
            "Rewind takes it out, but can’t go back to before it was written.",
            "Rewind takes them out, but can’t go back to before all were written.",
            count,
        )
        return sentences(self.summary(), whole if self.rewind.is_whole else partly)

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
        return told + describe_left_out(self.puzzle, self.left_out[:_BREACHES_TOLD])

    def where(self) -> str:
        squares = some_names(self.puzzle, sorted(self.wrong + self.wrongly_marked))
        return gettext("Wrong: {squares}.").format(squares=squares)

    def scene(self) -> SafeString:
        scene = Scene(self.puzzle).frame(self.quietly_wrong + self.wrongly_marked, "mistake perhaps")
        for breach in self.breaches:
            scene.breach(breach, at_fault=self.wrong)
        return scene.svg()


def check(stored: StoredPuzzle, marks: Marks, latest_first: Iterable[Edit] = ()) -> CheckResult:
    puzzle, answer = stored.parsed, stored.answer
    wrong = wrong_squares(grid := grid_of(puzzle, marks), answer)
    empty = sum(not grid[square] for square in puzzle.squares)
    broken = list(breaches(puzzle, grid)) if wrong else []
    back = rewind(marks, latest_first, answer)
    return CheckResult(puzzle, wrong, broken, empty, notes_in(puzzle, marks, answer).left_out, back)


def _some_break_a_rule(count: int) -> str:
    return ngettext("One breaks a rule.", "{count} of them break a rule.", count).format(count=count)


def _some_are_quietly_wrong(count: int) -> str:
    return ngettext(
        "One breaks no rule yet, but is not the solution.",
        "{count} of them break no rule yet, but are not the solution.",
        count,
    ).format(count=count)
