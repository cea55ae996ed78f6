"""What is on a bench, as it is sent and stored. static/js/bench/sketch.js is the other end."""

from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta

from game.moves.move import parse_json
from solver.engine.puzzle import MAX_ROOM, Puzzle, patches
from solver.engine.sketches import Room, Sketch
from solver.generator.nearest import Mended

SHORTEST_SIDE, LONGEST_SIDE = 4, 24
_Side = Annotated[int, Meta(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
_Givens = dict[int, Annotated[int, Meta(ge=1, le=MAX_ROOM)]]
_Choice = Annotated[str, Meta(pattern=r"^[0-9a-z_-]{0,16}\Z")]


class Drawing(msgspec.Struct, frozen=True):
    """Squares are in reading order. What is `added` is ours to change, and the rest is the setter's."""

    width: _Side
    height: _Side
    rooms: tuple[Room, ...] = ()
    added_rooms: tuple[Room, ...] = ()
    givens: _Givens = {}
    added_givens: _Givens = {}
    marked: frozenset[int] = frozenset()
    holes: frozenset[int] = frozenset()
    wishes: Annotated[dict[_Choice, _Choice], Meta(max_length=4)] = {}
    """How its form was left."""

    def __post_init__(self) -> None:
        rooms, squares = self.rooms + self.added_rooms, set(range(self.width * self.height)) - self.holes
        in_rooms = [square for room in rooms for square in room]
        if (
            len(squares) + len(self.holes) != self.width * self.height
            or not squares.issuperset([*in_rooms, *self.givens, *self.added_givens, *self.marked])
            or len(set(in_rooms)) < len(in_rooms)
            or not all(len(room) <= MAX_ROOM and self._is_joined(room) for room in rooms)
        ):
            raise ValueError("its squares do not fit together")

    @property
    def mine(self) -> Sketch:
        givens = tuple(self.givens.get(square, 0) for square in range(self.width * self.height))
        rooms = tuple(sorted(tuple(sorted(room)) for room in self.rooms))
        return Sketch(self.width, self.height, givens, rooms, self.marked.difference(self.givens), self.holes)

    @property
    def as_it_stands(self) -> Sketch:
        whole = msgspec.structs.replace(
            self, rooms=self.rooms + self.added_rooms, added_rooms=(), givens=self.added_givens | self.givens
        )
        return replace(whole.mine, marked=frozenset()).settled

    def finished_as(self, puzzle: Puzzle) -> "Drawing":
        rooms = tuple(room for room in puzzle.rooms if room not in self.mine.rooms)
        givens = {s: number for s, number in enumerate(puzzle.givens) if number and s not in self.givens}
        return msgspec.structs.replace(self, added_rooms=rooms, added_givens=givens)

    def mended_as(self, mended: Mended) -> "Drawing":
        givens = {square: number for square, number in self.givens.items() if square not in mended.freed}
        marked = self.marked.union(mended.freed)
        return Drawing(
            self.width, self.height, mended.sketch.rooms, (), givens, {}, marked, self.holes, self.wishes
        )

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def _is_joined(self, room: Room) -> bool:
        return len(list(patches(room, self.width, self.height, lambda a, b: True))) == 1


def drawing_in(text: str) -> Drawing:
    """Raises ValueError for anything that our own page would not send."""
    return parse_json(text, Drawing)
