"""What each network is shown. Training uses these too, so a change here means training again."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.formats.pictures.arrays import Array

SIDE = 32
MARGIN = SIDE // 2
"""A flat grid has SIDE pixels to a square, and MARGIN all round."""
_OVERLAP = 2
"""Handwriting strays over the lines."""
_INSIDE = slice(_OVERLAP + 5, -_OVERLAP - 5)


def grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def for_lattice(greys: Array) -> Array:
    """Contrast with the surroundings, the same in shadow as in light."""
    detail = greys.astype(np.float32)
    detail -= _blurred(detail, 11)
    detail /= np.sqrt(np.abs(_blurred(detail * detail, 21))) + 2
    return detail


def for_walls(flat: Array) -> Array:
    """Contrast in each colour, with ink positive on any background, and the brightness."""
    colours = flat.astype(np.float32)
    brightness = grey(colours)
    ink = ink_sign(brightness)
    colours -= _blurred(colours, 2 * SIDE + 1)
    spread = np.sqrt(np.abs(_blurred(grey(colours * colours), 3 * SIDE + 1))) + 2
    colours *= (ink / spread)[..., None]
    level = 3 * brightness / (np.percentile(brightness[::4, ::4], 80) + 10) - 3
    return np.clip(np.concatenate([colours.transpose(2, 0, 1), level[None]], dtype=np.float32), -6, 6)


def for_numbers(flat: Array, *, by_colour: bool = False) -> Array:
    """Each square twice: beside the grid's darkest ink, which tells pencil and smudges, and on its own."""
    brightness = grey(flat).astype(np.float32)
    ink = ink_sign(brightness)
    crops = squares_of(brightness, _OVERLAP)
    paper = np.median(crops[:, _INSIDE, _INSIDE], (1, 2), keepdims=True)
    detail = crops - paper
    if by_colour:
        _show_colour(detail, squares_of(flat, _OVERLAP), ink)
    inside = detail[:, _INSIDE, _INSIDE]
    shaded = ink * detail / (paper + 20 if ink < 0 else 1)
    beside_others = shaded / max(np.percentile(shaded[:, ::2, ::2], 98), 0.04 if ink < 0 else 8)
    sign = np.sign((inside**3).sum((1, 2), keepdims=True))
    alone = sign * detail / (np.abs(inside).max((1, 2), keepdims=True) + 6)
    return np.clip(np.stack([beside_others, alone], 1, dtype=np.float32), -1.5, 1.5)


def _show_colour(detail: Array, colours: Array, ink: int) -> None:
    """Let colour stand in for brightness where ink is as bright as its paper, like red on dark blue."""
    paper = np.median(colours[..., _INSIDE, _INSIDE], (2, 3), keepdims=True).astype(np.float32)
    change = np.abs(colours - paper).max(1)
    coloured, bright = (
        np.percentile(np.abs(each[:, _INSIDE, _INSIDE]), 95, (1, 2)) for each in (change, detail)
    )
    is_hidden = coloured > np.maximum(2.5 * bright, 35)
    detail[is_hidden] = ink * change[is_hidden]


def squares_of(flat: Array, overlap: int) -> Array:
    """Cut a flat grid into squares, in reading order. A negative `overlap` leaves out the lines."""
    edge, size = MARGIN - overlap, SIDE + 2 * overlap
    windows = sliding_window_view(flat[edge:-edge, edge:-edge], (size, size), (0, 1))[::SIDE, ::SIDE]
    return windows.reshape(-1, *windows.shape[2:])


def _blurred(values: Array, size: int) -> Array:
    return cv2.blur(cv2.blur(values, (size, size)), (size, size))


def ink_sign(brightness: Array) -> int:
    """-1 for dark on light. There is less ink than paper, so the ink is what stands out further."""
    inner = brightness[MARGIN:-MARGIN, MARGIN:-MARGIN]
    detail = inner - cv2.blur(inner, (SIDE // 2 + 1,) * 2)
    return 1 if (detail * detail * detail).sum() > 0 else -1
