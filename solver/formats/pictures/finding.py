"""Finds the grids in a picture, at whatever scale."""

from collections.abc import Iterator
from itertools import combinations, count, islice, takewhile
from typing import cast

import cv2
import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.edges import reaches_the_edge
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
_LEAST_GAP = 0.08
"""In squares."""
_CLEAR, _SUBJECT, _FEWEST_SQUARES = 0.6, 0.12, 25
"""What a picture was taken of: how clear a grid, its share of the picture, and more than a keypad has."""
_COARSE, _INK, _LARGE_PATCH = 3, 170, 0.07
"""The last is a share of the page, and more than a QR code takes."""
_SIDES_OF_A_PATCH = (55, 75, 105, 145, 200, 280, 390, 540)


def find_grids(picture: Array, pixels: float = PHOTO_PIXELS) -> list[Mesh]:
    """The grids in a picture, the likeliest first. None overlaps another."""
    kept: list[Mesh] = []
    seen = sorted(_at_every_scale(picture, pixels), key=lambda lattice: -lattice.score)
    lattices = [lattice for lattice in seen if not any(_is_notes_in(lattice, other) for other in seen)]
    for lattice in lattices:
        if not any(_overlap(lattice.mesh, other) for other in kept) and not _is_two(lattice, lattices):
            kept.append(lattice.mesh)
    return [mesh for mesh in kept if mesh.area > kept[0].area / 2 or not reaches_the_edge(picture, mesh)]


def find_printed_grids(picture: Array) -> list[Mesh] | None:
    """Much quicker, on a clean page where each large patch of ink is a grid. None for any other page."""
    greys = inputs.grey(picture)
    ink = (
        cv2.resize(greys, None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA) < _INK
    ).astype(np.uint8)
    outlines = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [box for box in map(cv2.boundingRect, outlines) if min(box[2:]) > _LARGE_PATCH * max(ink.shape)]
    meshes = list(takewhile(bool, (_grid_filling(greys, *(_COARSE * each for each in box)) for box in boxes)))
    return cast("list[Mesh]", meshes) if boxes and len(meshes) == len(boxes) else None


def _grid_filling(greys: Array, left: int, top: int, width: int, height: int) -> Mesh | None:
    """From the smallest view up, until two agree."""
    rim = max(width, height) // 8
    x, y = max(0, left - rim), max(0, top - rim)
    part, seen = greys[y : top + height + rim, x : left + width + rim], list[Lattice]()
    for side in _SIDES_OF_A_PATCH:
        found = _at_scale(part, side / max(width, height))
        seen += [
            each
            for each in found
            if each.clearness > _CLEAR and 0.85 < each.mesh.area / (width * height) < 1.1
        ]
        if len(seen) > 1 and seen[-1].mesh.corners.shape == seen[-2].mesh.corners.shape:
            return Mesh(
                max(seen[-2:], key=lambda each: each.score).mesh.corners + np.array([x, y], np.float32)
            )
    return None


def _at_every_scale(picture: Array, pixels: float) -> list[Lattice]:
    greys = inputs.grey(picture)
    largest = min(1, (pixels / greys.size) ** 0.5)
    scales = (largest * _STEP**steps for steps in count(1))
    seen = [
        lattice
        for scale in takewhile(lambda scale: min(greys.shape) * scale >= _SMALLEST_VIEW, scales)
        for lattice in _at_scale(greys, scale)
    ]
    # The largest view takes most of the time, and could only add a grid of tiny squares.
    if pixels > PHOTO_PIXELS or not _has_a_subject(seen, greys.size):
        seen[:0] = _at_scale(greys, largest)
    return seen


def _at_scale(greys: Array, scale: float) -> Iterator[Lattice]:
    if min(greys.shape) * scale >= _SMALLEST_VIEW:
        view = cv2.resize(greys, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for mesh, score in islice(lattices_in(see_lattice(view)), _MOST_LATTICES):
            if np.isfinite(mesh.corners).all() and cv2.isContourConvex(mesh.outline):
                yield Lattice(mesh.scaled(2 / scale), score)


def _has_a_subject(lattices: list[Lattice], area: int) -> bool:
    """Whether two scales agree on a clear grid that takes up much of the picture."""
    large = [
        each.mesh
        for each in lattices
        if each.clearness > _CLEAR and each.mesh.area > _SUBJECT * area
        if each.mesh.width * each.mesh.height >= _FEWEST_SQUARES
    ]
    return any(
        first.corners.shape == second.corners.shape and _overlap(first, second)
        for first, second in combinations(large, 2)
    )


def _is_notes_in(fine: Lattice, coarse: Lattice) -> bool:
    """Whether a lattice is only the pencil marks in the squares of a clearer one."""
    return (
        coarse.mesh.pitch > 1.8 * fine.mesh.pitch
        and coarse.clearness > fine.clearness
        and _shared_area(fine.mesh, coarse.mesh) > 0.8 * fine.mesh.area
    )


def _is_two(whole: Lattice, lattices: list[Lattice]) -> bool:
    """Whether this is two grids that nearly touch. The halves of one grid have no gap between them."""
    parts = [
        part
        for part in lattices
        if 0.25 < part.mesh.area / whole.mesh.area < 0.75 and _overlap(part.mesh, whole.mesh)
    ]
    return any(
        first.score + second.score > whole.score
        and not _overlap(first.mesh, second.mesh)
        and np.linalg.norm(first.mesh.outline[:, None] - second.mesh.outline, axis=2).min()
        > _LEAST_GAP * whole.mesh.pitch
        for first, second in combinations(parts, 2)
    )


def _overlap(first: Mesh, second: Mesh) -> bool:
    return _shared_area(first, second) > 0.2 * min(first.area, second.area)


def _shared_area(first: Mesh, second: Mesh) -> float:
    return cv2.intersectConvexConvex(first.outline, second.outline)[0]
