"""What the bench says and shows of a drawing, after each stroke."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import thread_time

from django.utils.translation import gettext, ngettext

from game.setting.drawings import Drawing
from solver.board.scenes import Scene
from solver.engine.deadline import OutOfTime
from solver.engine.sketches import Fault, Outlook, Sketch, outlook_of
from solver.engine.solving_path import SolvingPath, solving_path
from solver.engine.techniques import Difficulty
from solver.language import listed, sentences
from solver.words.kinds import difficulty_name
from solver.words.phrases import some_names
from solver.words.sketches import describe_fault
from solver.words.techniques import technique_name
from solver.workers.jobs import Attempt, work_out

_SECONDS = 2


@dataclass(frozen=True)
class Feedback:
    sketch: Sketch
    outlook: Outlook
    path: SolvingPath | None = None
    has_additions: bool = False
    """Some of it is ours, which another search would lay afresh."""

    @property
    def is_unique(self) -> bool:
        outlook = self.outlook
        return bool(outlook.forced) and outlook.is_complete and not (self.sketch.gaps or outlook.undecided)

    @property
    def state(self) -> str:
        if self.outlook.fault:
            return "impossible"
        if self.path:
            return "too-hard" if self.path.grade.difficulty is Difficulty.BEYOND else "sound"
        return "open" if self.outlook.is_complete and not self.is_unique else "unknown"

    @property
    def headline(self) -> str:
        if self.outlook.fault:
            return (
                gettext("No solution, as it stands")
                if self.has_additions
                else gettext("This can’t be finished")
            )
        if self.is_unique:
            return gettext("Exactly one solution")
        if self.outlook.undecided and not self.sketch.gaps:
            return gettext("More than one solution")
        return gettext("Nothing wrong so far") if self.outlook.is_complete else gettext("Out of time")

    @property
    def kind(self) -> str:
        assert self.path
        return difficulty_name(self.path.grade.difficulty)

    @property
    def detail(self) -> str:
        if fault := self.outlook.fault:
            return describe_fault(self.sketch, fault)
        if self.state == "too-hard":
            return gettext("It needs a long chain or a guess, so it can’t be published. Add a given.")
        if self.is_unique:
            return "" if self.path else gettext("Time ran out before it was all explained.")
        if not self.sketch.rooms:
            return gettext("There are no rooms yet. Draw some, or let Ripple make them all.")
        forced, undecided = sum(map(bool, self.outlook.forced)), len(self.outlook.undecided)
        return sentences(
            ngettext("{count} blue number is forced.", "{count} blue numbers are forced.", forced).format(
                count=forced
            )
            * bool(forced),
            ngettext(
                "{count} dotted square is undecided.", "{count} dotted squares are undecided.", undecided
            ).format(count=undecided)
            * bool(undecided),
            None if self.outlook.is_complete else gettext("Time ran out, so there may be more to say."),
        )

    @property
    def scene(self) -> str:
        if self.outlook.fault:
            return fault_scene(self.sketch, self.outlook.fault).svg()
        scene = Scene(self.sketch.whole).dots(self.outlook.undecided)
        for square, number in enumerate(self.outlook.forced):
            if number:
                scene.number(square, number, "entry")
        return scene.svg()

    @property
    def path_scene(self) -> str:
        assert self.path
        order = self.path.order
        scene = Scene(self.sketch.whole).heat({square: at / len(order) for at, square in enumerate(order)})
        for index, square in enumerate(order, 1):
            scene.number(square, index, "order")
        for index, point in enumerate(self.path.stuck_points, 1):
            scene.badge(point.square, index, "link")
        return scene.frame(self.path.spare_givens, "source perhaps").svg()

    @property
    def stuck_points(self) -> list[str]:
        assert self.path
        message = gettext("{square} needs: {techniques}")
        return [
            message.format(
                square=self.sketch.whole.name(square), techniques=listed(map(technique_name, keys))
            )
            for square, keys in self.path.stuck_points
        ]

    @property
    def spare_givens(self) -> str:
        assert self.path
        if not (spare := self.path.spare_givens):
            return gettext("Every given is needed.") if any(self.sketch.givens) else ""
        return ngettext(
            "Without the dashed given at {squares}, it would still have one solution.",
            "Without any one of the dashed givens at {squares}, it would still have one solution.",
            len(spare),
        ).format(squares=some_names(self.sketch.whole, spare))


def fault_scene(sketch: Sketch, fault: Fault) -> Scene:
    scene = Scene(sketch.whole).tint((square for room in fault.rooms for square in room), "broken")
    for room in fault.rooms:
        scene.outline(room)
    return scene.frame(fault.givens, "mistake")


def feedback_on(drawing: Drawing) -> Feedback:
    found = work_out(partial(_feedback, drawing.as_it_stands), _SECONDS, thread_time)
    return replace(found, has_additions=bool(drawing.added_rooms or drawing.added_givens))


def _feedback(sketch: Sketch, attempt: Attempt) -> Feedback:
    found = Feedback(sketch, outlook_of(sketch, attempt))
    with suppress(OutOfTime):
        if found.is_unique:
            solution = tuple(map(max, sketch.givens, found.outlook.forced))
            return Feedback(sketch, found.outlook, solving_path(sketch.drawn, solution, attempt))
    attempt.leave_to_worker_if(found.state == "unknown" or not found.outlook.is_complete)
    return found
