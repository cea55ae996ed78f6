"""Whether the edge of a picture has cut part of a grid off."""

import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.mesh import Mesh

_MISSING, _SLIVER, _SPARE = -0.09, 0.2, 1.0
"""In squares, from a side of the grid to the picture's edge."""


def reaches_the_edge(picture: Array, mesh: Mesh) -> bool:
    """Whether a grid comes near the picture's edge, as the next puzzle on the page often does."""
    return bool(_to_the_edge(picture, mesh.outline).min() < 0.6 * mesh.pitch)


def is_cut_off(picture: Array, mesh: Mesh) -> bool:
    """Whether a grid's last squares are partly missing, or its lines run on into too thin a strip."""
    for side in map(mesh.turned, range(4)):
        room = np.median(_to_the_edge(picture, side.corners[0])) / mesh.pitch
        if room < _MISSING or (_SLIVER < room < _SPARE and _lines_run_on(picture, side)):
            return True
    return False


def _to_the_edge(picture: Array, points: Array) -> Array:
    """Each point's distance from the picture's edge, in pixels, and negative beyond it."""
    distances: Array = np.minimum(points, picture.shape[1::-1] - points).min(1)
    return distances


def _lines_run_on(picture: Array, mesh: Mesh) -> bool:
    """Whether a grid's lines run on above its top."""
    flat = inputs.grey(Mesh(mesh.corners[:2]).flatten(picture, inputs.SIDE, inputs.MARGIN))
    outside, inside = (
        np.ptp(flat[top : top + 4].mean(0).reshape(-1, inputs.SIDE)[1:-1, 10:-10], axis=1)
        for top in (inputs.MARGIN - 9, inputs.MARGIN + 5)
    )
    return bool((outside > 0.5 * np.median(inside) + 4).mean() > 0.75)
