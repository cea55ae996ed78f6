"""Where a grid lies in a picture, however the page is bent, and the grid made flat."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array

_BEND = 1.3
"""In squares: how far around a point its neighbours have a say in where it lies."""


@dataclass(frozen=True)
class Mesh:
    corners: Array
    """The point at each corner of each square: height + 1 rows of width + 1."""

    @classmethod
    def between(cls, outline: Array, width: int, height: int) -> "Mesh":
        """The mesh on a flat page. `outline` is four points, clockwise from the top left."""
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        view = cv2.getPerspectiveTransform(flat, outline.astype(np.float32))
        return cls(_seen(_places(width, height), view).reshape(height + 1, width + 1, 2))

    @classmethod
    def through(cls, places: Array, centres: Array, width: int, height: int) -> "Mesh | None":
        """The mesh that puts squares at `places` (column, row) on `centres`: perspective, then the bend."""
        middles = places + 0.5
        view, _ = cv2.findHomography(middles, centres)
        if view is None:
            return None
        corners = _seen(_places(width, height), view).reshape(height + 1, width + 1, 2)
        return cls(corners + _bends(places, centres - _seen(middles, view), width, height))

    @property
    def width(self) -> int:
        return int(self.corners.shape[1]) - 1

    @property
    def height(self) -> int:
        return int(self.corners.shape[0]) - 1

    @property
    def outline(self) -> Array:
        return self.corners[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    @cached_property
    def area(self) -> float:
        return cv2.contourArea(self.outline)

    @property
    def pitch(self) -> float:
        """The side of an average square, in pixels."""
        return float(np.sqrt(self.area / (self.width * self.height)))

    def turned(self, quarters: int) -> "Mesh":
        """The same mesh, with its flat picture turned anticlockwise."""
        return Mesh(np.rot90(self.corners, quarters))

    def scaled(self, factor: float) -> "Mesh":
        return Mesh((self.corners + 0.5) * factor - 0.5)

    def flatten(self, picture: Array, side: int, margin: int = 0) -> Array:
        """The grid made flat, with `side` pixels to a square and `margin` more all round."""
        around = np.pad(self.corners, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
        if (shrink := 1.25 * side / max(self.pitch, 1)) < 1:  # Or thin lines would fall between samples.
            low = np.clip(around.min((0, 1)), 0, np.array(picture.shape[1::-1]) - 8).astype(int)
            high = np.maximum(around.max((0, 1)).astype(int), low + 8)
            part = picture[low[1] : high[1], low[0] : high[0]]
            size = np.maximum(np.array(part.shape[1::-1]) * shrink, 1).astype(int)
            picture = cv2.resize(part, size.tolist(), interpolation=cv2.INTER_AREA)
            around = (around - low + 0.5) * size / part.shape[1::-1] - 0.5
        # Enlarging puts each corner in the middle of a block of `side` pixels.
        points = cv2.resize(around.astype(np.float32), None, fx=side, fy=side)
        edge = side + side // 2 - margin
        points = points[edge:-edge, edge:-edge]
        return cv2.remap(picture, points, np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _places(width: int, height: int) -> Array:
    return np.mgrid[: height + 1, : width + 1][::-1].reshape(2, -1).T.astype(float)


def _seen(places: Array, view: Array) -> Array:
    return cv2.perspectiveTransform(places[None].astype(float), view)[0]  # type: ignore[no-any-return]


def _bends(places: Array, misses: Array, width: int, height: int) -> Array:
    """The page's bend at each corner, from a plane fitted to the misses around it."""
    values = np.zeros((3, height, width))
    values[:, places[:, 1], places[:, 0]] = [np.ones(len(places)), *misses.T]
    across, down = (np.arange(side) + 0.5 - np.arange(side + 1)[:, None] for side in (width, height))

    def weighted(offsets: Array, power: int) -> Array:
        return np.asarray(offsets**power * np.exp(-(offsets**2) / (2 * _BEND**2)))

    def sums(x_power: int, y_power: int) -> Array:
        return np.asarray(weighted(down, y_power) @ values @ weighted(across, x_power).T)

    terms = (0, 0), (1, 0), (0, 1)
    normal = np.array([[sums(x + more_x, y + more_y)[0] for x, y in terms] for more_x, more_y in terms])
    missed = np.array([sums(*term)[1:] for term in terms])
    planes = np.linalg.solve(normal.transpose(2, 3, 0, 1) + 0.02 * np.eye(3), missed.transpose(2, 3, 0, 1))
    return np.asarray(planes[..., 0, :])
