"""Runs the networks, and says what their outputs mean. Odds are natural logarithms."""

import threading
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from solver.engine.puzzle import MAX_ROOM
from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array

MODELS = Path(__file__).with_name("models")
_TILE, _OVERLAP, _BATCH = 512, 40, 64
_MOST_IN_A_BAND, _AROUND_A_BAND = 18, 2
"""Pictures and large grids go through in pieces, which bounds the memory."""
_SHOWING_THROUGH = (0.05, 0.18), (10, 0)
"""Ink this faint, beside the grid's darkest, adds these odds that it is from another page or rubbed out."""
_SURE, _SURE_OF_NONE, _MOST_SEEN_AGAIN, _ZOOMS = -0.02, -0.1, 64, (0.9, 1.12, 1.25)
"""A square that is neither a sure number nor likely empty is seen again at other sizes."""
_MOST_COMPARED = 144
"""Each number is compared with every other, so a large grid goes through as several samples."""
_running = threading.Lock()


class Heat(NamedTuple):
    """Where the middles of squares and the borders of grids are: from 0 to 1, at half the picture's size."""

    middles: Array
    borders: Array


class Lines(NamedTuple):
    walls: Array
    """The odds of each, in the order of `possible_walls`."""
    holes: Array


class Squares(NamedTuple):
    numbers: Array
    """For each square, the log of the chance of each number. 0 is an empty square, or pencil marks."""
    written: Array
    """The odds that a hand wrote it."""
    rotations: Array
    """The log of the chance that it is turned clockwise by 0 to 3 quarters."""


def see_lattice(greys: Array) -> Heat:
    height, width = (side + -side % 8 for side in greys.shape)
    shown = np.zeros((height + 2 * _OVERLAP, width + 2 * _OVERLAP), np.float32)
    shown[_OVERLAP:, _OVERLAP:][: len(greys), : greys.shape[1]] = inputs.for_lattice(greys)
    step, kept = _TILE - 2 * _OVERLAP, slice(_OVERLAP // 2, -_OVERLAP // 2)
    tiles = [
        [
            _run("lattice", shown[None, None, y : y + _TILE, x : x + _TILE])[0, :, kept, kept]
            for x in range(0, width, step)
        ]
        for y in range(0, height, step)
    ]
    return Heat(*(1 / (1 + np.exp(-np.block(tiles).clip(-20, 20)))))


def see_lines(flat: Array) -> Lines:
    """The odds of each wall and hole."""
    height, width = (side // inputs.SIDE - 1 for side in flat.shape[:2])
    walls, holes = np.block(
        [
            [
                _say_lines(flat[rows, columns])[:, kept_rows, kept_columns]
                for columns, kept_columns in _bands(width)
            ]
            for rows, kept_rows in _bands(height)
        ]
    )
    return Lines(
        np.concatenate([walls[1::2, 2:-1:2].ravel(), walls[2:-1:2, 1::2].ravel()]), holes[1::2, 1::2].ravel()
    )


def _bands(squares: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping parts of a side of the grid: pixels to show, and half squares of the answer to keep."""
    cuts = np.linspace(0, squares, ceil(squares / _MOST_IN_A_BAND) + 1).round().astype(int).tolist()
    for start, end in pairwise(cuts):
        first, last = max(0, start - _AROUND_A_BAND), min(squares, end + _AROUND_A_BAND)
        kept = slice(2 * (start - first), None if end == squares else 2 * (end - first))
        yield slice(first * inputs.SIDE, (last + 1) * inputs.SIDE), kept


def _say_lines(flat: Array) -> Array:
    """The mean of two looks, one with rows and columns exchanged."""
    shown = inputs.for_walls(flat)[None]
    both = _run("walls", shown) + _run("walls", shown.swapaxes(2, 3)).swapaxes(2, 3)
    return np.asarray(both[0] / 2)


def see_squares(flat: Array) -> Squares:
    shown = inputs.for_numbers(flat)
    said = _say_numbers(shown)
    numbers = _normalised(said[:, : MAX_ROOM + 1])
    unsure = np.flatnonzero((numbers.max(1) < _SURE) & (numbers[:, 0] < _SURE_OF_NONE))[:_MOST_SEEN_AGAIN]
    if len(unsure):
        said[unsure] = np.mean([said[unsure], *(_say_numbers(_zoomed(shown[unsure], z)) for z in _ZOOMS)], 0)
    said[:, 0] += np.interp(np.percentile(np.abs(shown[:, 0, 8:-8, 8:-8]), 97, (1, 2)), *_SHOWING_THROUGH)
    return Squares(_normalised(said[:, : MAX_ROOM + 1]), said[:, MAX_ROOM + 1], _normalised(said[:, -4:]))


def see_owners(flat: Array, squares: Array, numbers: Array) -> Array:
    """For each of these squares, the odds that its number is the player's, where all are in type."""
    shown, odds = inputs.for_owners(flat, squares, numbers), np.zeros(len(squares))
    samples = len(squares) // _MOST_COMPARED + 1
    for first in range(samples):
        odds[first::samples] = _run("owners", shown[None, :, first::samples]).ravel()
    return odds


def _say_numbers(shown: Array) -> Array:
    batches = (shown[at : at + _BATCH] for at in range(0, len(shown), _BATCH))
    return np.concatenate([_run("numbers", batch)[..., 0, 0] for batch in batches])


def _zoomed(shown: Array, zoom: float) -> Array:
    side = shown.shape[-1]
    view = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, 0, zoom)
    planes = [
        cv2.warpAffine(plane, view, (side, side), flags=cv2.INTER_CUBIC)
        for plane in shown.reshape(-1, side, side)
    ]
    return np.reshape(planes, shown.shape)


def _normalised(odds: Array) -> Array:
    normalised: Array = odds - np.logaddexp.reduce(odds, 1, keepdims=True)
    return normalised


def _run(name: str, shown: Array) -> Array:
    with _running:
        network = _load(name)
        network.setInput(np.ascontiguousarray(shown))
        return np.array(network.forward())


@cache
def _load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))
