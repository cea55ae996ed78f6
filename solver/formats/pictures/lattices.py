"""Joins the middles of squares, as the network saw them at one scale, into grids."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array
from solver.formats.pictures.mesh import Mesh
from solver.formats.pictures.networks import Heat

_FAINTEST, _SEED = 0.15, 0.45
_LEAST_SCORE = 3
"""A 2×2 grid has more, and a patch of a QR code less."""
_SLACK = 0.3
"""In squares: how far a middle may be from where its neighbour puts it."""

Place = tuple[int, int]


class Lattice(NamedTuple):
    mesh: Mesh
    score: float
    """Grows with the squares that were seen and the border around them."""

    @property
    def clearness(self) -> float:
        """The score, as a share of the most that a grid of this size can have."""
        width, height = self.mesh.width, self.mesh.height
        return self.score / (0.75 * width * height + 0.55 * (width + height))


def lattices_in(heat: Heat) -> Iterator[Lattice]:
    middles = _Middles(heat)
    for seed in np.argsort(-middles.strengths).tolist():
        if middles.strengths[seed] < _SEED:
            return
        if seed not in middles.taken and len(found := middles.grow(seed)) >= 4:
            yield from _parts(np.array(list(found)), middles.points[list(found.values())], heat)


class _Middles:
    def __init__(self, heat: Heat) -> None:
        self._borders = heat.borders
        smooth = cv2.GaussianBlur(heat.middles, (0, 0), 0.7)
        is_peak = (smooth == cv2.dilate(smooth, np.ones((3, 3)))) & (heat.middles > _FAINTEST)
        ys, xs = np.nonzero(is_peak)
        padded = np.log(np.pad(smooth, 1, "edge") + 1e-3)
        across = _top_of(*(padded[ys + 1, xs + step] for step in range(3)))
        down = _top_of(*(padded[ys + step, xs + 1] for step in range(3)))
        self.points = np.stack([xs + across, ys + down], 1)
        self.strengths = heat.middles[ys, xs]
        self.taken: set[int] = set()
        self._spots: list[complex] = (self.points @ [1, 1j]).tolist()
        # Labels count the peaks in reading order, as `nonzero` does.
        between = (~is_peak).astype(np.uint8)
        _, labels = cv2.distanceTransformWithLabels(between, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
        self._nearest = labels - 1

    def grow(self, seed: int) -> dict[Place, int]:
        """Grow a lattice from one square. Each step is foreseen from the last, so it follows bends."""
        if not (steps := self._first_steps(seed)):
            return {}
        found, queue = {(0, 0): seed}, [(0, 0, *steps)]
        self.taken.add(seed)
        for column, row, right, down in queue:
            here = self._spots[found[column, row]]
            for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
                place, step = (column + x, row + y), x * right + y * down
                other = None if place in found else self._beyond(here, step)
                if other is not None and other not in self.taken:
                    found[place] = other
                    self.taken.add(other)
                    change = 0.4 * (self._spots[other] - here - step)
                    queue.append((*place, right + x * change, down + y * change))
        return found

    def _first_steps(self, seed: int) -> tuple[complex, complex] | None:
        """The steps to the squares to the right and below, as nearly as the grid's angle allows."""
        here = self._spots[seed]
        distances = np.abs(self.points - self.points[seed]).sum(1)
        distances = np.where(self.strengths < _SEED / 2, distances + 1e3, distances)
        steps = sorted((self._spots[other] - here for other in np.argsort(distances)[1:9]), key=abs)
        square = [
            step
            for step in steps
            if abs((step / steps[0]).imag) > max(0.6, 1.6 * abs((step / steps[0]).real))
        ]
        if not square or abs(square[0]) > 1.8 * abs(steps[0]):
            return None
        down, right = sorted((steps[0], square[0]), key=lambda step: abs(step.real) / abs(step))
        right *= 1 if right.real > 0 else -1
        return right, down * (1 if (down / right).imag > 0 else -1)

    def _beyond(self, here: complex, step: complex) -> int | None:
        there, line = here + step, here + step / 2
        if not (
            0 <= round(there.imag) < len(self._nearest) and 0 <= round(there.real) < self._nearest.shape[1]
        ):
            return None
        other = int(self._nearest[round(there.imag), round(there.real)])
        is_near = abs(self._spots[other] - there) < _SLACK * abs(step)
        return other if is_near and self._borders[round(line.imag), round(line.real)] < 0.6 else None


def _top_of(before: Array, at: Array, after: Array) -> Array:
    """Where the parabola through three values has its top."""
    top: Array = (after - before) / (2 * (2 * at - before - after) + 1e-6)
    return top.clip(-0.5, 0.5)


def _parts(places: Array, points: Array, heat: Heat) -> Iterator[Lattice]:
    """The rectangle that fits these squares best. It may have grown on into a neighbour, which comes next."""
    while len(places) >= 4 and (np.ptp(places, axis=0) > 0).all():
        places = places - places.min(0) + 1
        width, height = (places.max(0) + 2).tolist()
        if width * height > 8 * len(places) + 40 or not (
            around := Mesh.through(places, points, width, height)
        ):
            return
        (left, top, right, bottom), score = _best_box(around, heat)
        is_inside = ((places >= (left, top)) & (places < (right, bottom))).all(1)
        if score < _LEAST_SCORE or is_inside.sum() < 4:
            return
        if mesh := Mesh.through(
            places[is_inside] - (left, top), points[is_inside], right - left, bottom - top
        ):
            yield Lattice(mesh, score)
        places, points = places[~is_inside], points[~is_inside]


def _best_box(mesh: Mesh, heat: Heat) -> tuple[list[int], float]:
    corners = mesh.corners.astype(np.float32)
    uprights, levels = (corners[:-1] + corners[1:]) / 2, (corners[:, :-1] + corners[:, 1:]) / 2
    middles = _sampled(heat.middles, (levels[:-1] + levels[1:]) / 2) - 0.25
    uprights, levels = _sampled(heat.borders, uprights), _sampled(heat.borders, levels)

    def score(box: list[int]) -> float:
        left, top, right, bottom = box
        if not (0 <= left < right - 1 < mesh.width and 0 <= top < bottom - 1 < mesh.height):
            return -np.inf
        border = uprights[top:bottom, [left, right]].sum() + levels[[top, bottom], left:right].sum()
        inner = uprights[top:bottom, left + 1 : right].mean(0), levels[top + 1 : bottom, left:right].mean(1)
        # No border runs through a grid, however many squares lie beyond it.
        crossings = (np.concatenate(inner) > 0.6).sum()
        squares = middles[top:bottom, left:right].sum()
        return float(squares + 0.4 * border - 0.25 * (right - left + bottom - top) - middles.size * crossings)

    box = [1, 1, mesh.width - 1, mesh.height - 1]
    for side in [2, 3, 0, 1] * 2:
        box = max(
            ([*box[:side], at, *box[side + 1 :]] for at in [box[side], *range(max(corners.shape))]), key=score
        )
    return box, score(box)


def _sampled(heat: Array, points: Array) -> Array:
    return cv2.remap(heat, points[..., 0], points[..., 1], cv2.INTER_LINEAR)
