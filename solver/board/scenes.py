"""Reasoning drawn over a board: the room, the numbers that matter and their ripples.

A scene is SVG made from whole numbers and fixed class names alone, so it is safe to mark as safe. It is
not a template because the largest puzzles need thousands of scenes at once.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from solver.board.geometry import UNIT
from solver.engine.puzzle import Puzzle
from solver.engine.rules import Breach
from solver.engine.steps import NO_NUMBER, NO_PLACE, Step
from solver.words.breaches import stretch
from solver.words.steps import describe, nudge, squares_of_rooms
from solver.words.techniques.chains import describe_links
from solver.words.techniques.forks import describe_stages

_RING = 40
_BADGE = 17
_INSIDE = 41
_HEAT_STEPS = 5
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_STRIPES = "h25l-25 25zm50 0h25l-75 75v-25zm50 0v25l-75 75h-25zm0 50v25l-25 25h-25z"
"""Four slanting bands from a square's top left corner, which carry on in the squares around it."""


class Scene:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._covers: list[str] = []
        self._below: list[str] = []
        self._above: list[str] = []
        self._badges: list[str] = []
        self._small: dict[int, dict[int, str]] = defaultdict(dict)

    def tint(self, squares: Iterable[int], kind: str = "room") -> "Scene":
        self._below.append(self._shade(squares, kind))
        return self

    def rooms(self, rooms: Sequence[Iterable[int]]) -> "Scene":
        """Shade the first room, and stripe any second one."""
        for room in rooms[:1]:
            self.tint(room)
        for room in rooms[1:]:
            bands = "".join(f"M{x - 50} {y - 50}{_STRIPES}" for x, y in map(self._centre, room))
            self._below.append(f'<path class="stripes" d="{bands}"/>')
        return self

    def frame(self, squares: Iterable[int], kind: str = "focus") -> "Scene":
        for x, y in map(self._centre, squares):
            self._above.append(
                f'<rect class="{kind}" x="{x - 42}" y="{y - 42}" width="84" height="84" rx="12"/>'
            )
        return self

    def outline(self, room: Collection[int]) -> "Scene":
        """One line all round a room, just inside its walls."""
        inside, edges = set(map(self._centre, room)), []
        for (x, y), (across, down) in product(sorted(inside), _WAYS):
            if (x + across * UNIT, y + down * UNIT) not in inside:
                ends = []
                for way in 1, -1:
                    beside = x + way * down * UNIT, y + way * across * UNIT
                    turns_out = (beside[0] + across * UNIT, beside[1] + down * UNIT) in inside
                    reach = way * (_INSIDE if beside not in inside else UNIT - _INSIDE if turns_out else 50)
                    ends.append(
                        f"{x + across * _INSIDE + down * reach} {y + down * _INSIDE + across * reach}"
                    )
                edges.append(f"M{ends[0]}L{ends[1]}")
        self._above.append(f'<path class="outline" d="{"".join(edges)}"/>')
        return self

    def edge(self, first: int, second: int, kind: str = "edge") -> "Scene":
        """The line between two neighbours, the lower one first."""
        x, y = self._centre(second)
        is_upright = self._centre(first)[1] == y
        line = f"M{x - 50} {y - 40}v80" if is_upright else f"M{x - 40} {y - 50}h80"
        self._above.append(f'<path class="{kind}" d="{line}"/>')
        return self

    def ring(self, square: int) -> "Scene":
        """Circle a square, which on every board means that a ripple reaches it."""
        x, y = self._centre(square)
        self._above.append(f'<circle class="reached" cx="{x}" cy="{y}" r="{_RING}"/>')
        return self

    def dots(self, squares: Iterable[int]) -> "Scene":
        if path := "".join(f"M{x} {y}h0" for x, y in map(self._centre, squares)):
            self._above.append(f'<path class="dots" d="{path}"/>')
        return self

    def heat(self, shares: Mapping[int, float]) -> "Scene":
        """Shade each square by its share, from 0 to 1, in a few steps."""
        for step in range(_HEAT_STEPS):
            self.tint(
                (s for s, share in shares.items() if min(int(share * _HEAT_STEPS), _HEAT_STEPS - 1) == step),
                f"heat-{step}",
            )
        return self

    def ray(self, source: int, target: int, kind: str = "ray") -> "Scene":
        """An arrow along a row or column. It breaks off inside each square, to leave the number clear."""
        (x, y), (to_x, to_y) = self._centre(source), self._centre(target)
        length = abs(to_x - x) + abs(to_y - y)
        across, down = (to_x - x) // length, (to_y - y) // length
        dashes = "".join(
            f"M{x + across * start} {y + down * start}l{across * 35} {down * 35}"
            for start in range(35, length, UNIT)
        )
        head = (
            f"m{11 * (down - across)} {-11 * (across + down)}l{11 * (across - down)} {11 * (across + down)}"
        )
        self._above.append(
            f'<path class="{kind}" d="{dashes}{head}l{-11 * (across + down)} {11 * (across - down)}"/>'
        )
        return self

    def reaches(self, sources: Iterable[int], number: int, targets: Container[int]) -> "Scene":
        """An arrow for each target that `number` would reach, if it were at one of the sources."""
        for source in sources:
            for square in self._puzzle.ripple(source, number):
                if square in targets:
                    self.ray(source, square, "ray perhaps")
        return self

    def number(self, square: int, number: int | Literal["?"], kind: str) -> "Scene":
        x, y = self._centre(square)
        self._cover(square)
        self._small.pop(square, None)
        self._above.append(f'<text class="{kind}" x="{x}" y="{y}" font-size="60">{number}</text>')
        return self

    def small(self, square: int, number: int, kind: str) -> "Scene":
        """A candidate that is `possible`, already `out`, or being `removed`."""
        self._small[square][number] = kind
        return self

    def badge(self, square: int, index: int, kind: str) -> "Scene":
        """A link's place in its chain. A dead end takes the other corner, since its square may have both."""
        x, y = self._centre(square)
        x, y = x + (50 - _BADGE) * (1 if kind == "dead-end" else -1), y - (50 - _BADGE)
        tab = f'<rect x="{x - _BADGE}" y="{y - _BADGE}" width="{2 * _BADGE}" height="{2 * _BADGE}" rx="6"/>'
        self._badges.append(f'<g class="badge {kind}">{tab}<text x="{x}" y="{y}">{index}</text></g>')
        return self

    def ripple(self, square: int, number: int) -> "Scene":
        for other in self._puzzle.ripple(square, number):
            self.ring(other)
        return self.frame([square])

    def breach(self, breach: Breach, at_fault: Container[int]) -> "Scene":
        """Shades the room or the stretch of line, and frames the squares at fault."""
        if breach.rule == "ripple":
            self.tint(stretch(self._puzzle, breach), "broken")
        else:
            self.tint(self._puzzle.room_at(breach.squares[0]), "broken")
        return self.frame((square for square in breach.squares if square in at_fault), "mistake")

    def svg(self) -> SafeString:
        smalls = [mark for square in self._small for mark in self._small_marks(square)]
        return mark_safe(
            "".join(dict.fromkeys([*self._covers, *self._below, *self._above, *smalls, *self._badges]))
        )

    def _centre(self, square: int) -> tuple[int, int]:
        row, column = divmod(square, self._puzzle.width)
        return column * UNIT + UNIT // 2, row * UNIT + UNIT // 2

    def _cover(self, square: int) -> None:
        """Hide the notes that would show through."""
        self._covers.append(self._shade([square], "cover"))

    def _shade(self, squares: Iterable[int], kind: str) -> str:
        boxes = "".join(f"M{x - 50} {y - 50}h100v100h-100z" for x, y in map(self._centre, squares))
        return f'<path class="tint {kind}" d="{boxes}"/>'

    def _small_marks(self, square: int) -> Iterator[str]:
        self._cover(square)
        marks = sorted(self._small[square].items())
        columns = math.ceil(math.sqrt(len(marks)))
        rows = math.ceil(len(marks) / columns)
        size = min(44, 74 // columns)
        centre_x, centre_y = self._centre(square)
        for index, (number, kind) in enumerate(marks):
            x = centre_x + (2 * (index % columns) + 1 - columns) * size // 2
            y = centre_y + (2 * (index // columns) + 1 - rows) * size // 2
            yield f'<text class="{kind}" x="{x}" y="{y}" font-size="{size}">{number}</text>'
            if kind != "possible":
                arm = size * 2 // 5
                yield f'<path class="strike {kind}" d="M{x - arm} {y + arm}L{x + arm} {y - arm}"/>'


class Frame(NamedTuple):
    """One picture of a walk-through, with its words."""

    technique: str
    text: str
    scene: str = ""
    place: tuple[tuple[int, int], ...] = ()
    remove: tuple[tuple[int, int], ...] = ()
    unseen: str = ""
    """More words, for a screen reader alone: what only the scene shows."""


def nudge_frame(puzzle: Puzzle, step: Step) -> Frame:
    """Where to look for a step: its rooms and any square outside them, or else just its squares."""
    if rooms := step.rooms(puzzle):
        scene = Scene(puzzle).rooms(rooms).frame(set(step.squares).difference(*rooms))
    else:
        scene = Scene(puzzle).tint(step.squares)
    return Frame(step.technique, nudge(puzzle, step), scene.svg(), unseen=squares_of_rooms(puzzle, rooms))


def frames(puzzle: Puzzle, step: Step) -> Iterator[Frame]:
    """One frame, two for a fork, or one for each link of a chain. The last makes the step's changes."""
    if step.links:
        texts = describe_links(puzzle, step)
        earlier = [chain_scene(puzzle, step.links[:shown]) for shown in range(1, len(step.links))]
    elif step.cases:
        texts, earlier = describe_stages(puzzle, step), [_fork_squares(_evidence(puzzle, step), step).svg()]
    else:
        texts, earlier = [describe(puzzle, step)], []
    for text, scene in zip(texts[:-1], earlier, strict=True):
        yield Frame(step.technique, text, scene)
    yield Frame(step.technique, texts[-1], step_scene(puzzle, step), step.place, step.remove)


def step_scene(puzzle: Puzzle, step: Step) -> SafeString:
    if step.links:
        return chain_scene(puzzle, step.links)
    if step.cases:
        return _fork_scene(puzzle, step)
    scene = _evidence(puzzle, step)
    for square, number in step.place:
        scene.frame([square]).number(square, number, "answer")
    if step.remove:
        for square in step.squares:
            for number in step.numbers:
                # A square of a larger set may lack some of the set's numbers.
                if len(step.numbers) <= 2:
                    scene.small(square, number, "possible")
        scene.frame(step.squares, "places perhaps")
    for target, number in step.remove:
        scene.small(target, number, "removed")
        if target not in step.room:
            scene.reaches(step.squares, number, [target])
    return scene.svg()


def _shaded_rooms(puzzle: Puzzle, step: Step) -> Scene:
    return Scene(puzzle).rooms(step.rooms(puzzle))


def _evidence(puzzle: Puzzle, step: Step) -> Scene:
    scene = _shaded_rooms(puzzle, step)
    for square, number, cause, source, places in step.reasons:
        if cause == "ripple" and source is not None:
            scene.ray(source, square).frame([source], "source")
        for place in places:
            scene.ray(place, square, "ray perhaps").small(place, number, "possible")
        if square not in step.squares or step.technique == NO_PLACE:
            scene.small(square, number, "out")
    return scene


def _fork_squares(scene: Scene, step: Step) -> Scene:
    for case in step.cases:
        for square in case.squares + case.blocked:
            scene.small(square, case.number, "possible")
        for square in case.then_squares:
            scene.small(square, case.then_number, "possible")
    return scene.frame(step.squares, "places perhaps")


def _fork_scene(puzzle: Puzzle, step: Step) -> SafeString:
    """Both cases, without the evidence, whose arrows would cross theirs."""
    scene = _fork_squares(_shaded_rooms(puzzle, step), step)
    for case in step.cases:
        scene.reaches(case.squares, case.number, case.blocked)
        for target, number in step.remove:
            scene.small(target, number, "removed").reaches(
                case.then_squares or case.squares, number, [target]
            )
    return scene.svg()


def chain_scene(puzzle: Puzzle, links: Sequence[Step]) -> SafeString:
    last = links[-1]
    scene = _evidence(puzzle, last)
    for index, link in enumerate(links, 1):
        for square, number in link.place:
            scene.number(square, number, "supposed").badge(square, index, "link")
    scene.frame(links[0].squares, "focus perhaps")
    if last.technique == NO_NUMBER:
        scene.number(last.squares[0], "?", "supposed")
    if last.technique in (NO_NUMBER, NO_PLACE):
        scene.frame(last.squares or last.room, "mistake")
        scene.badge((last.squares or last.room)[0], len(links), "dead-end")
    elif len(links) > 1:
        scene.frame(last.squares)
    return scene.svg()
