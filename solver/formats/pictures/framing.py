"""The grid between four corners that somebody has put on a picture, roughly."""

import cv2
import numpy as np

from solver.engine.puzzle import MAX_SIDE, PuzzleError
from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.finding import find_grids
from solver.formats.pictures.mesh import Mesh
from solver.language import gettext

_SIDE, _MARGIN = 840, 36
"""Of the view in which the squares are counted."""
_ROUGHLY = 0.7
"""In squares."""


def in_order(corners: Array) -> Array:
    """The corners, clockwise from the top left, however they were dragged."""
    x, y = (corners - corners.mean(0)).T
    around = corners[np.argsort(np.arctan2(y, x))].astype(np.float32)
    around = np.roll(around, -around.sum(1).argmin(), 0)
    if not cv2.isContourConvex(around) or _sides(around).min() < 16:
        raise PuzzleError(
            gettext("Those corners don’t enclose a grid. Put one on each corner of the puzzle.")
        )
    return around


def grid_between(picture: Array, outline: Array) -> Mesh | None:
    sides = _sides(outline)
    size = np.array([sides[::2].mean(), sides[1::2].mean()])
    size *= _SIDE / size.max()
    box = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size + _MARGIN).astype(np.float32)
    back = cv2.getPerspectiveTransform(box, outline)
    smooth = cv2.GaussianBlur(picture, (0, 0), max(0.3, 0.4 * sides.max() / _SIDE))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(
        smooth, back, (size + 2 * _MARGIN).astype(int).tolist(), None, flags, cv2.BORDER_REPLICATE
    )
    for mesh in find_grids(view)[:1]:
        if np.abs(mesh.outline - box).max() < _ROUGHLY * mesh.pitch:
            return Mesh(cv2.perspectiveTransform(mesh.corners, back))
        if mesh.area > size.prod() / 6:  # Part of the grid, or more than it: enough to count by.
            counts = np.round(size / _sides(mesh.outline)[:2] * (mesh.width, mesh.height)).clip(1, MAX_SIDE)
            return Mesh.between(outline, *counts.astype(int).tolist())
    greys = inputs.grey(view)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].astype(np.float32)
    width, height = _count_squares(greys), _count_squares(greys.T)
    return Mesh.between(outline, width, height) if width and height else None


def _sides(outline: Array) -> Array:
    sides: Array = np.linalg.norm(np.roll(outline, -1, 0) - outline, axis=1)
    return sides


def _count_squares(greys: Array) -> int:
    """Count the squares across, by the evenly spaced lines that best fit the upright edges. 0 if none do."""
    edges = np.abs(np.diff(cv2.blur(greys, (3, 25)), axis=1)).mean(0)
    edges = cv2.dilate(edges[None], np.ones((1, 9)))[0]
    edges = (edges - edges.mean()) / (edges.std() + 0.1)
    fits = {
        count: edges[np.arange(1, count) * len(edges) // count].sum() / (count - 1) ** 0.5
        for count in range(3, min(MAX_SIDE, len(edges) // 20) + 1)
    }
    return max((count for count, fit in fits.items() if fit > 2), key=fits.__getitem__, default=0)
