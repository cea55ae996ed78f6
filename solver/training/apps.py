"""Draws a grid as an app would: tiles, highlights, notes, and a player's numbers in type."""

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array
from solver.training.glyphs import rounded, sized, typeset
from solver.training.grids import GridPainter
from solver.training.looks import colour, legible, mix


class AppPainter(GridPainter):
    def paint(self) -> None:
        random, rooms = self.random, self.contents.rooms
        is_lit, light = self._highlighted(), colour(random, 0.35, 0.75)
        how = random.choice([*["under"] * 5, "over", "negative", "negative", "inverted", "ink", "badge"])
        if how == "inverted":
            light = self.look.ink
        shades = self._shades()
        if self.look.has_shaded_givens:
            shades[self.contents.givens > 0] = mix(self.look.paper, self.look.ink, random.uniform(0.07, 0.25))
        if not self.look.wall_width:  # A fill would be a room of its own.
            how = random.choice(["ink", "badge"])
        is_an_answer = (self.contents.givens > 0).mean() > 0.65
        if is_an_answer or (how not in ("under", "over") and is_lit.sum() > rooms.size / 5):
            is_lit[:] = False
        if how in ("under", "negative", "inverted"):
            strength = random.uniform(0.1, 0.55) if how == "under" else 1
            shades[is_lit] = mix(shades[is_lit], light, strength)
        self._draw_rooms(shades)
        self._type_numbers(shades, is_lit & (how != "under") & (how != "over"), how, light)
        self._type_notes(shades)
        strength = random.uniform(0.15, 0.5)
        for y, x in np.argwhere(is_lit & (how == "over")).tolist():
            self._put(np.full((self.side,) * 2, strength, np.float32), x + 0.5, y + 0.5, light)
        self._frame_a_square()

    def _highlighted(self) -> Array:
        """The selected square and what goes with it: its lines, its room, its like, or a few others."""
        random, contents = self.random, self.contents
        rows, columns = np.indices(contents.rooms.shape)
        numbers = contents.givens + contents.entries
        row, column = random.choice(np.argwhere(numbers if numbers.any() else rows >= 0).tolist())
        one, room = (rows == row) & (columns == column), contents.rooms == contents.rooms[row, column]
        lines, alike = (rows == row) | (columns == column), (numbers == numbers[row, column]) & (numbers > 0)
        few = one | self._some(0.06)
        choices = [one, one, few, few, room, lines, lines | room, alike]
        is_lit: Array = random.choice(choices) & ~contents.holes & (random.random() < 0.6)
        return is_lit

    def _type_numbers(self, shades: Array, is_lit: Array, how: str, light: Array) -> None:
        random, look, contents, side = self.random, self.look, self.contents, self.side
        face, size = self.typefaces.printed(random), random.triangular(0.24, 0.74, 0.42)
        stretch, x_shift, y_shift = (
            random.uniform(0.85, 1.15),
            random.gauss(0.5, 0.02),
            random.gauss(0.5, 0.035),
        )
        badge = rounded(random.choice([1, 1, 8, 16, 39]))
        badge = sized(
            badge, side * min(0.86, size + random.uniform(0.2, 0.5)), random.uniform(1, 1.3), 0.86 * side
        )
        badge_shade = mix(look.paper, look.ink, random.choice([0.15, 0.3, 0.7, 1]))
        has_badges, mistakes = random.random() < 0.1, random.choice([0, 0, 0, 0.03, 0.03, 0.2])
        is_bold = look.has_bold_givens or random.random() < 0.1
        weight, inks = random.randint(3, 5), [look.ink, look.pen]
        if contents.is_nearly_solved and random.random() < 0.3:  # As a solving program shows it.
            inks.reverse()
        for numbers in contents.givens, contents.entries:
            is_given = numbers is contents.givens
            if not is_given and random.random() < 0.2:
                face = self.typefaces.printed(random)
                size *= random.uniform(0.85, 1.1)
            for y, x in np.argwhere(numbers).tolist():
                ink, paper = inks[0 if is_given else 1], shades[y, x]
                if (has_badges and is_given) or (is_lit[y, x] and how == "badge"):
                    paper = light if is_lit[y, x] else badge_shade
                    self._put(badge, x + 0.5, y + 0.5, paper)
                if is_lit[y, x] and how in ("ink", "inverted"):
                    ink = light if how == "ink" else look.paper
                elif not is_given and random.random() < mistakes:
                    ink = np.array([225, 45, 45], np.float32)
                mask = typeset(face, str(numbers[y, x]))
                if is_bold and (is_given or not look.has_bold_givens):
                    mask = cv2.dilate(np.pad(mask, 2), np.ones((weight - 1, weight + 1)))
                mask = sized(mask, size * side, stretch, 0.8 * side)
                self._put(mask, x + x_shift, y + y_shift, legible(ink, paper))

    def _type_notes(self, shades: Array) -> None:
        random, look, side = self.random, self.look, self.side
        face, ink = self.typefaces.printed(random), random.choice([look.pen, mix(look.ink, look.paper, 0.3)])
        style = random.random()
        if style < 0.45:
            size, most = random.uniform(0.11, 0.23), random.choice([4, 5, 6, 6, 9, 9])
            layout, step = (
                random.choice(["own", "own", "own", "packed", "top", "middle"]),
                random.uniform(0.25, 0.333),
            )
            fullness = random.choice([0.3, 0.5, 0.8, 1])
            masks = [sized(typeset(face, str(note + 1)), size * side) for note in range(most)]
            for y, x in self._some_empty_squares(random.choice([0.2, 0.5, 0.8, 1, 1])):
                notes = [
                    note for note in range(random.randint(most // 2, most)) if random.random() < fullness
                ]
                if layout in ("top", "middle"):
                    notes = notes[: int(1.05 / size)]
                for place, note in enumerate(notes):
                    row, column = divmod(note if layout == "own" else place, 3)
                    across, down = (column - 1) * step, (row - 1) * step
                    if layout in ("top", "middle"):
                        across, down = (place - (len(notes) - 1) / 2) * 0.8 * size, -0.3 * (layout == "top")
                    self._put(masks[note], x + 0.5 + across, y + 0.5 + down, legible(ink, shades[y, x]))
        elif style < (0.52 if look.line_width else 0.7):  # What a terminal shows for an empty square.
            dot = sized(
                np.ones((9, 9), np.float32), side * random.uniform(0.04, 0.09), random.choice([1, 1, 1, 4])
            )
            down = random.choice([0.5, 0.5, 0.65])
            for y, x in self._some_empty_squares(1):
                self._put(dot, x + 0.5, y + down, ink)

    def _frame_a_square(self) -> None:
        random, (height, width) = self.random, self.contents.rooms.shape
        if random.random() < 0.35:
            x, y, inset = random.randrange(width), random.randrange(height), random.uniform(0.02, 0.1)
            shade, line, far = colour(random, 0.3, 0.7), random.uniform(0.03, 0.08), 1 - 2 * inset
            for dx, dy, across, down in (0, 0, far, 0), (0, far, far, 0), (0, 0, 0, far), (far, 0, 0, far):
                self._box(x + inset + dx, y + inset + dy, across, down, shade, line)
