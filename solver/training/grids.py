"""Draws a grid on paper, with whatever a player writes in it."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array
from solver.training.contents import Contents
from solver.training.glyphs import Typefaces, sized, stamp, typeset
from solver.training.hands import Hand
from solver.training.looks import Look, colour, legible, mix

_ARROW = [[(4, 32), (60, 32)], [(42, 14), (60, 32), (42, 50)]]
_CROSS = [[(6, 6), (58, 58)], [(6, 58), (58, 6)]]
_DOT = [[(32, 32), (33, 32)]]
"""What marks a hole, as strokes in a square of 64 pixels."""


@dataclass
class GridPainter:
    random: Random
    typefaces: Typefaces
    page: Array
    side: int
    left: int
    top: int
    contents: Contents
    look: Look

    def paint(self) -> None:
        self._draw_rooms(self._shades())
        self._print_numbers()
        self._write_numbers()

    def _draw_rooms(self, shades: Array) -> None:
        for y, x in np.ndindex(self.contents.rooms.shape):
            self._box(x, y, 1, 1, shades[y, x])
        self._rule_lines()
        if self.look.pieces:
            self._part_pieces()
        self._fill_holes()
        if self.look.pieces != "rooms":
            self._build_walls()

    def _box(self, x: float, y: float, width: float, height: float, shade: Array, line: float = 0) -> None:
        """Fill a rectangle that is measured in squares, and made `line` wider."""
        thick = max(1, round(line * self.side)) if line else 0
        left, top = (round(at + n * self.side) - thick // 2 for at, n in ((self.left, x), (self.top, y)))
        right, bottom = left + round(width * self.side) + thick, top + round(height * self.side) + thick
        if right > left and bottom > top:
            cv2.rectangle(self.page, (left, top), (right - 1, bottom - 1), shade.tolist(), -1)

    def _put(self, mask: Array, x: float, y: float, shade: Array) -> None:
        stamp(self.page, mask, self.left + x * self.side, self.top + y * self.side, shade)

    def _some(self, share: float) -> Array:
        return np.random.default_rng(self.random.getrandbits(32)).random(self.contents.rooms.shape) < share

    def _shades(self) -> Array:
        """The colour of each square. Rooms that touch differ, as far as the colours go round."""
        random, look, rooms = self.random, self.look, self.contents.rooms
        colours, picks = look.room_colours or [look.paper], np.full(rooms.shape, -1)
        for room in np.unique(rooms):
            beside = cv2.dilate(
                (rooms == room).astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
            )
            free = set(range(len(colours))) - set(picks[beside > 0].tolist())
            if not free and not look.wall_width:
                colours, free = [*colours, colour(random, 0.3, 0.9)], {len(colours)}
            picks[rooms == room] = random.choice(sorted(free or range(len(colours))))
        shades: Array = np.array(colours)[picks]
        if look.wall_width and random.random() < 0.08:
            patterns = [self.contents.givens > 0, self._some(0.1), np.indices(rooms.shape).sum(0) % 2 > 0]
            shades[random.choice(patterns)] = mix(
                look.paper, colour(random, 0.3, 0.7), random.uniform(0.1, 0.5)
            )
        return shades

    def _part_pieces(self) -> None:
        """Open a gap round each square or room, or draw a line just inside each room."""
        random, look, side, rooms = self.random, self.look, self.side, self.contents.rooms
        labels = np.arange(rooms.size).reshape(rooms.shape) if look.pieces == "squares" else rooms
        labels = np.pad(labels.repeat(side, 0).repeat(side, 1), 1, constant_values=-2).astype(np.float32)
        is_inner = cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, np.ones((3, 3))) == 0
        depth = cv2.distanceTransform(is_inner.astype(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1]
        gap, line = side * random.uniform(0.02, 0.08), side * random.uniform(0.02, 0.05)
        if radius := side * random.choice([0, 0.05, 0.1]):
            depth = cv2.blur(depth, (int(2 * radius) | 1,) * 2) - radius / 3
        outside = (gap - depth).clip(0, 1)
        rim, middle = (gap + line - depth).clip(0, 1) - outside, (rooms.shape[1] / 2, len(rooms) / 2)
        if look.pieces == "cages":
            dashes = np.indices(rim.shape).sum(0) // (side // random.randint(7, 14)) % 2
            self._put(rim * np.maximum(dashes, random.random() < 0.4), *middle, look.wall)
            return
        is_plain = np.abs(look.room_colours[0] - look.paper).max() < 20 and look.pieces == "rooms"
        self._put(
            outside,
            *middle,
            random.choice([look.paper, look.paper, look.paper, look.wall])
            if not look.wall_width or look.pieces == "rooms"
            else look.paper,
        )
        if is_plain or random.random() < 0.25:
            self._put(rim * (1 if look.pieces == "rooms" else 0.25), *middle, look.wall)
        elif random.random() < 0.3:  # A bevel, or a shadow.
            shifted = np.roll(outside, random.choice([-1, 1]) * max(1, round(line)), (0, 1))
            self._put((shifted - outside).clip(0) * 0.5, *middle, np.zeros(3))

    def _rule_lines(self) -> None:
        look, (height, width) = self.look, self.contents.rooms.shape
        # A screen rounds some lines up to another pixel.
        wider = min(0.025, 0.4 * (look.wall_width - look.line_width)) if self.random.random() < 0.3 else 0
        for is_across, count, length in ((True, height, width), (False, width, height)):
            step = 1 / look.dashes if look.dashes else length
            dash = max(0.01, step * 0.55 - look.line_width) if look.dashes else length
            for at in range(count + 1 if look.line_width else 0):
                line = look.line_width + self.random.choice([0, max(0, wider)])
                for start in np.arange(0, length, step).tolist():
                    if is_across:
                        self._box(start, at, dash, 0, look.line, line)
                    else:
                        self._box(at, start, 0, dash, look.line, line)
        if not look.line_width and not look.pieces and self.random.random() < 0.2:
            for y, x in np.ndindex(height + 1, width + 1):
                self._box(x, y, 0, 0, mix(look.paper, look.wall, 0.6), 0.06)

    def _fill_holes(self) -> None:
        random, look, side = self.random, self.look, self.side
        is_hatched = random.random() < 0.2
        share = 0.06 if is_hatched else random.choice([0.18, 0.18, 1, random.uniform(0.15, 1)])
        stripes = (np.indices((side, side)).sum(0) % random.randint(6, 12) < 2).astype(np.float32)
        shade = mix(look.paper, look.wall, share if look.wall_width else random.choice([0, 1]))
        mark = random.choice([None, None, _ARROW, _ARROW, _CROSS, _DOT])
        size, pen = side * random.uniform(0.35, 0.9), random.randint(2, 8)
        for y, x in np.argwhere(self.contents.holes).tolist():
            self._box(x, y, 1, 1, shade, look.line_width)
            if is_hatched:
                self._put(stripes, x + 0.5, y + 0.5, mix(look.paper, look.wall, 0.25))
            elif mark:
                mask = np.zeros((64, 64), np.float32)
                cv2.polylines(
                    mask, [np.array(stroke) for stroke in mark], False, 1, pen * (4 if mark is _DOT else 1)
                )
                mask = sized(np.rot90(mask, random.randrange(4)).copy(), size)
                self._put(mask, x + 0.5, y + 0.5, legible(look.paper if share > 0.5 else look.wall, shade))

    def _build_walls(self) -> None:
        contents, look, (height, width) = self.contents, self.look, self.contents.rooms.shape
        if look.wall_width and look.pieces != "cages":
            for y, x in np.argwhere(contents.wall_right[:, :-1]).tolist():
                self._box(x + 1, y, 0, 1, look.wall, look.wall_width)
            for y, x in np.argwhere(contents.wall_below[:-1]).tolist():
                self._box(x, y + 1, 1, 0, look.wall, look.wall_width)
        is_bordered = ~contents.holes | (self.random.random() < 0.5)
        for x in range(width):
            for y in np.array([0, height])[is_bordered[[0, -1], x]].tolist():
                self._box(x, y, 1, 0, look.wall, look.border_width)
        for y in range(height):
            for x in np.array([0, width])[is_bordered[y, [0, -1]]].tolist():
                self._box(x, y, 0, 1, look.wall, look.border_width)

    def _print_numbers(self) -> None:
        random, look, side = self.random, self.look, self.side
        size, stretch = side * random.triangular(0.28, 0.78, 0.5), random.uniform(0.85, 1.15)
        x_shift, y_shift, widest = (
            random.gauss(0.5, 0.025),
            random.gauss(0.5, 0.04),
            side * random.uniform(0.7, 0.88),
        )
        is_circled, face = random.random() < 0.03, self.typefaces.printed(random)
        ring = sized(cv2.circle(np.zeros((64, 64), np.float32), (32, 32), 31, 1, 2), 0.84 * side)
        for y, x in np.argwhere(self.contents.givens).tolist():
            if is_circled:
                self._put(ring, x + 0.5, y + 0.5, mix(look.paper, look.ink, 0.25))
            tall = min(size, 0.5 * side) if is_circled else size
            mask = sized(typeset(face, str(self.contents.givens[y, x])), tall, stretch, widest)
            self._put(mask, x + x_shift, y + y_shift, look.ink)

    def _write_numbers(self) -> None:
        random, look, side = self.random, self.look, self.side
        hand, size, stray = (
            Hand(random, self.typefaces),
            random.uniform(0.48, 0.8),
            random.uniform(0.03, 0.075),
        )
        is_played = self.contents.entries.any()
        if is_played or random.random() < 0.3:  # What was rubbed out, or shows through from the other side.
            face, way = self.typefaces.printed(random), random.choice([1, -1])
            for y, x in np.argwhere(~self.contents.holes).tolist():
                if random.random() < 0.12:
                    digit = random.randint(1, 9)
                    ghost = hand.write(digit) if is_played else typeset(face, str(digit))[:, ::way]
                    ghost = cv2.blur(sized(ghost, size * side), (3, 3)) * random.uniform(0.04, 0.16)
                    self._put(ghost, x + random.gauss(0.5, 0.15), y + random.gauss(0.5, 0.15), look.pen)
        for y, x in np.argwhere(self.contents.entries).tolist():
            tall = side * min(0.92, size * random.uniform(0.85, 1.15))
            mask = sized(hand.write(self.contents.entries[y, x]), tall, random.uniform(0.8, 1.2), 0.85 * side)
            self._put(mask, x + random.gauss(0.5, stray), y + random.gauss(0.5, stray), look.pen)
            if random.random() < 0.08:
                self._pencil_in(hand, x, y, random.uniform(0.15, 0.8), 0.2)
        if is_played and random.random() < 0.6:
            for y, x in self._some_empty_squares(random.uniform(0.2, 0.9)):
                self._pencil_in(hand, x, y, 1, random.uniform(0.2, 0.37))

    def _pencil_in(self, hand: Hand, x: int, y: int, strength: float, size: float) -> None:
        random = self.random
        notes = sorted(random.sample(range(1, 10), random.choice([1, 2, 2, 2, 3, 3, 4, 5])))
        across, down = random.uniform(0.1, 0.25), random.choice([0.08 + size / 2] * 4 + [0.92 - size / 2])
        if len(notes) == 1 and random.random() < 0.4:
            across = 0.68
        for note in notes:
            mask = sized(hand.write(note), size * self.side * random.uniform(0.85, 1.1)) * strength
            wide = mask.shape[1] / self.side
            if across + wide > 0.97:
                across, down = 0.12, down + (size + 0.05) * (1 if down < 0.6 else -1)
            self._put(mask, x + across + wide / 2, y + down + random.gauss(0, 0.02), self.look.pen)
            across += wide + random.uniform(0.02, 0.09)

    def _some_empty_squares(self, share: float) -> list[list[int]]:
        contents = self.contents
        empty = np.argwhere(contents.givens + contents.entries + contents.holes == 0).tolist()
        return [square for square in empty if self.random.random() < share]
