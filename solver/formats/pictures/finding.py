"""Finds the grids in a picture, at whatever scale."""

from collections.abc import Iterator

import cv2
import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.lattices import Lattice, lattices_in
from solver.formats.pictures.mesh import Mesh
from solver.formats.pictures.networks import see_lattice

PHOTO_PIXELS, PDF_PIXELS = 1.2e6, 2.6e6
"""The largest view that is searched."""
_STEP = 0.62
"""The network knows squares of 9 to 23 pixels, so each grid is seen at about two scales."""
_SMALLEST_VIEW = 28
_MOST_LATTICES = 60
"""At one scale."""


def find_grids(picture: Array, pixels: float = PHOTO_PIXELS) -> list[Mesh]:
    """The likeliest first. None overlaps another."""
    kept: list[Mesh] = []
    for mesh, _ in sorted(_at_every_scale(picture, pixels), key=lambda lattice: -lattice.score):
        if not any(_overlap(mesh, other) for other in kept):
            kept.append(mesh)
    return kept


def _at_every_scale(picture: Array, pixels: float) -> Iterator[Lattice]:
    greys = inputs.grey(picture)
    scale = min(1, (pixels / greys.size) ** 0.5)
    while min(greys.shape) * scale >= _SMALLEST_VIEW:
        view = cv2.resize(greys, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for (mesh, score), _ in zip(lattices_in(see_lattice(view)), range(_MOST_LATTICES), strict=False):
            if np.isfinite(mesh.corners).all() and cv2.isContourConvex(mesh.outline):
                yield Lattice(mesh.scaled(2 / scale), score)
        scale *= _STEP


def _overlap(first: Mesh, second: Mesh) -> bool:
    return bool(
        cv2.intersectConvexConvex(first.outline, second.outline)[0] > 0.2 * min(first.area, second.area)
    )
