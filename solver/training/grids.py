"""Draws a grid on a page, with whatever a player or an app leaves in it."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array
from solver.training.contents import Contents
from solver.training.glyphs import Typefaces, sized, stamp, typeset
from solver.training.hands import Hand
from solver.training.looks import Look, colour, mix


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
        self._fill_squares()
        self._rule_lines()
        self._fill_holes()
        self._build_walls()
        self._print_numbers()
        if self.look.is_screen:
            self._select_a_square()
        else:
            self._write_numbers()

    def _box(self, x: float, y: float, width: float, height: float, shade: Array, line: float = 0) -> None:
        """Fill a rectangle that is measured in squares, and made `line` wider."""
        thick = max(1, round(line * self.side)) if line else 0
        left, top = (round(at + n * self.side) - thick // 2 for at, n in ((self.left, x), (self.top, y)))
        right, bottom = left + round(width * self.side) + thick, top + round(height * self.side) + thick
        if right > left and bottom > top:
            cv2.rectangle(self.page, (left, top), (right - 1, bottom - 1), shade.tolist(), -1)

    def _put(self, mask: Array, x: float, y: float, shade: Array) -> None:
        stamp(self.page, mask, self.left + x * self.side, self.top + y * self.side, shade)

    def _fill_squares(self) -> None:
        random, look, (height, width) = self.random, self.look, self.contents.rooms.shape
        tint = mix(look.paper, colour(random, 0.3, 0.7), random.uniform(0.15, 0.6))
        rows, columns = np.mgrid[:height, :width]
        row, column = random.randrange(height), random.randrange(width)
        scattered = np.array([[random.random() < 0.1 for _ in range(width)] for _ in range(height)])
        crossed, chequered = (rows == row) | (columns == column), (rows + columns) % 2 > 0
        patterns = [self.contents.givens > 0, scattered, scattered, crossed, chequered]
        is_tinted = random.choice(patterns) & (random.random() < (0.4 if look.is_screen else 0.08))
        is_tinted &= len(look.room_colours) < 10
        for (y, x), room in np.ndenumerate(self.contents.rooms):
            shade = look.room_colours[room % len(look.room_colours)] if look.room_colours else look.paper
            self._box(x, y, 1, 1, tint if is_tinted[y, x] else shade)

    def _rule_lines(self) -> None:
        look, (height, width) = self.look, self.contents.rooms.shape
        for is_across, count, length in ((True, height, width), (False, width, height)):
            step = 1 / look.dashes if look.dashes else length
            dash = max(0.01, step * 0.55 - look.line_width) if look.dashes else length
            for at in range(count + 1 if look.line_width else 0):
                for start in np.arange(0, length, step).tolist():
                    if is_across:
                        self._box(start, at, dash, 0, look.line, look.line_width)
                    else:
                        self._box(at, start, 0, dash, look.line, look.line_width)

    def _fill_holes(self) -> None:
        random, look, side = self.random, self.look, self.side
        is_hatched = random.random() < 0.2
        share = 0.06 if is_hatched else random.choice([0.18, 0.18, 1, random.uniform(0.15, 1)])
        stripes = (np.indices((side, side)).sum(0) % random.randint(6, 12) < 2).astype(np.float32)
        for y, x in np.argwhere(self.contents.holes).tolist():
            self._box(x, y, 1, 1, mix(look.paper, look.wall, share), look.line_width)
            if is_hatched:
                self._put(stripes, x + 0.5, y + 0.5, mix(look.paper, look.wall, 0.25))

    def _build_walls(self) -> None:
        contents, look, (height, width) = self.contents, self.look, self.contents.rooms.shape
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
        is_circled = random.random() < 0.03
        for numbers, shade in (
            (self.contents.givens, look.ink),
            (np.where(look.is_screen, self.contents.entries, 0), look.pen),
        ):
            face = self.typefaces.printed(random)
            for y, x in np.argwhere(numbers).tolist():
                ink, tall = shade, size
                if is_circled or (look.is_screen and random.random() < 0.015):
                    disc = cv2.circle(
                        np.zeros((64, 64), np.float32), (32, 32), 31, 1, -1 if look.is_screen else 2
                    )
                    is_negative = look.is_screen and random.random() < 0.5
                    self._put(
                        sized(disc, 0.84 * side),
                        x + 0.5,
                        y + 0.5,
                        mix(look.paper, shade, 0.9 if is_negative else 0.25),
                    )
                    ink, tall = look.paper if is_negative else shade, min(size, 0.5 * side)
                mask = sized(typeset(face, str(numbers[y, x])), tall, stretch, widest)
                self._put(mask, x + x_shift, y + y_shift, ink)
        if look.is_screen and random.random() < 0.4:
            size, is_in_a_row = random.uniform(0.13, 0.23), random.random() < 0.3
            for y, x in self._some_empty_squares():
                for place, note in enumerate(sorted(random.sample(range(9), random.randint(1, 4)))):
                    row, column = (0, place * 0.6) if is_in_a_row else divmod(note, 3)
                    mask = sized(typeset(face, str(note + 1)), size * side)
                    self._put(mask, x + 0.22 + 0.28 * column, y + 0.22 + 0.28 * row, look.pen)

    def _select_a_square(self) -> None:
        random, (height, width) = self.random, self.contents.rooms.shape
        if random.random() < 0.3:
            x, y, inset = random.randrange(width), random.randrange(height), random.uniform(0.03, 0.1)
            shade, line, far = colour(random, 0.4, 0.6), random.uniform(0.03, 0.08), 1 - 2 * inset
            for dx, dy, across, down in (0, 0, far, 0), (0, far, far, 0), (0, 0, 0, far), (far, 0, 0, far):
                self._box(x + inset + dx, y + inset + dy, across, down, shade, line)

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
            for y, x in self._some_empty_squares():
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

    def _some_empty_squares(self) -> list[list[int]]:
        contents, share = self.contents, self.random.uniform(0.2, 0.9)
        empty = np.argwhere(contents.givens + contents.entries + contents.holes == 0).tolist()
        return [square for square in empty if self.random.random() < share]
