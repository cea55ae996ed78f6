"""A newcomer's first game: one move on each of six tiny boards, and then the end of a 5×5."""

from collections.abc import Collection
from typing import NamedTuple

from game.guide import objections
from game.guide.diagrams import EXAMPLE, example_solution
from game.guide.judging import Judgement, Tone, nudge_towards
from solver.board.scenes import Frame, Scene
from solver.engine.practice import Situation
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import weight_of
from solver.engine.techniques import SINGLE_SQUARE
from solver.language import gettext, gettext_lazy
from solver.language.translation import LazyMessage


class Stage(NamedTuple):
    puzzle: Puzzle
    task: LazyMessage
    squares: tuple[int, ...]
    """Any of them will do."""
    number: int
    praise: LazyMessage
    shaded: tuple[int, ...] = ()
    rippling: int | None = None
    is_framed: bool = False

    def scene(self) -> Scene:
        return self.circle(Scene(self.puzzle).tint(self.shaded).frame(self.squares if self.is_framed else ()))

    def circle(self, scene: Scene) -> Scene:
        if self.rippling is not None:
            scene.frame([self.rippling], "source")
            for square in self.puzzle.ripple(self.rippling, self.puzzle.givens[self.rippling]):
                scene.ring(square)
        return scene


_ROOMS = Puzzle.from_labels(3, 2, "ABBCCC")
_NEARLY_FULL = _ROOMS.with_givens([1, 0, 0, 3, 1, 0])

STAGES = (
    Stage(
        _ROOMS,
        gettext_lazy(
            "Heavy walls divide the grid into rooms. A room of one square holds a 1. Tap that square, then 1."
        ),
        (0,),
        1,
        gettext_lazy("That’s it. Every room counts up from 1, with one number in each square."),
        is_framed=True,
    ),
    Stage(
        _NEARLY_FULL,
        gettext_lazy("The shaded room has three squares, so it holds 1, 2 and 3. Fill its last square."),
        (5,),
        2,
        gettext_lazy("Yes: 1, 2 and 3, once each and in any order. That is the first rule."),
        shaded=(3, 4, 5),
    ),
    Stage(
        _NEARLY_FULL,
        gettext_lazy("Now break that rule on purpose. Put a second 3 in the shaded room."),
        (5,),
        3,
        gettext_lazy("Well broken! Here is why it fails."),
        shaded=(3, 4, 5),
    ),
    Stage(
        Puzzle.from_labels(4, 4, "AABBAABBCCDDCCDD", [2, *[0] * 15]),
        gettext_lazy(
            "The second rule: a 2 ripples two squares along its row and column, and no other 2 may sit "
            "there. Break it: put a 2 on a circle in another room."
        ),
        (2, 8),
        2,
        gettext_lazy("Broken again! A ripple passes through walls."),
        rippling=0,
    ),
    Stage(
        Puzzle.from_labels(6, 1, "AAABBB", [0, 3, 0, 0, 0, 0]),
        gettext_lazy("A 3 ripples three squares. The shaded room needs a 3 of its own. Where can it go?"),
        (5,),
        3,
        gettext_lazy("Yes, the only place that the ripple leaves. Most moves are found like that."),
        shaded=(3, 4, 5),
        rippling=1,
    ),
    Stage(
        Puzzle.from_labels(5, 1, "AAABB", [0, 2, 0, 0, 0]),
        gettext_lazy("No circles this time. The shaded room holds 1 and 2. Which goes in the framed square?"),
        (3,),
        1,
        gettext_lazy("Yes. The 2 reaches that square, so 1 is the only number left for it."),
        shaded=(3, 4),
        is_framed=True,
    ),
)

EMPTY = (1, 4, 7, 11, 12, 15, 18, 19, 22)
FINALE = EXAMPLE.with_givens([0 if at in EMPTY else held for at, held in enumerate(example_solution())])


def judge_stage(stage: Stage, square: int, number: int) -> Judgement:
    broken = objections.broken_rule(stage.puzzle, stage.puzzle.givens, square, number)
    if square in stage.squares and number == stage.number:
        written = Frame("", "", stage.scene().number(square, number, "answer").svg())
        return Judgement(Tone.RIGHT, str(stage.praise), [broken or written], ends=True)
    if not broken:
        return Judgement(Tone.NEITHER, gettext("That breaks no rule. For now, try the move below."), [])
    broken = broken._replace(scene=broken.scene + stage.circle(Scene(stage.puzzle)).svg())
    if objections.broken_rule(stage.puzzle, stage.puzzle.givens, stage.squares[0], stage.number):
        return Judgement(Tone.NEITHER, gettext("That breaks a rule, but not in the way asked for."), [broken])
    return Judgement(Tone.WRONG, gettext("That breaks a rule."), [broken])


def finale_grid(filled: Collection[int]) -> Grid:
    return tuple(held if at in filled else FINALE.givens[at] for at, held in enumerate(example_solution()))


def finale_nudge(grid: Grid) -> Judgement:
    singles = Situation.of(SINGLE_SQUARE, FINALE, grid).singles()
    return nudge_towards(FINALE, min(singles, key=lambda step: (weight_of([step]), len(step.reasons))))
