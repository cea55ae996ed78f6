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


def for_numbers(flat: Array) -> Array:
    """Each square twice: beside the grid's darkest ink, which tells pencil and smudges, and on its own."""
    brightness = grey(flat)
    ink = ink_sign(brightness.astype(np.float32))
    detail = squares_of(brightness, _OVERLAP).astype(np.float32)
    paper = np.median(detail[:, _INSIDE, _INSIDE], (1, 2), keepdims=True)
    detail -= paper
    _show_colour(detail, squares_of(flat, _OVERLAP), ink)
    inside = detail[:, _INSIDE, _INSIDE]
    shading = np.full_like(paper, ink) / (paper + 20 if ink < 0 else 1)
    darkest = max(np.percentile(shading * detail[:, ::2, ::2], 98), 0.04 if ink < 0 else 8)
    sign = np.sign((inside**3).sum((1, 2), keepdims=True))
    scales = [shading / darkest, sign / (np.abs(inside).max((1, 2), keepdims=True) + 6)]
    shown: Array = detail[:, None] * np.stack(scales, 1, dtype=np.float32)
    return shown.clip(-1.5, 1.5, out=shown)


def _show_colour(detail: Array, colours: Array, ink: int) -> None:
    """Let colour stand in for brightness where ink is as bright as its paper, like red on dark blue."""
    paper = np.median(colours[..., _INSIDE, _INSIDE], (2, 3), keepdims=True).astype(np.float32)
    change = np.abs(colours[..., _INSIDE, _INSIDE] - paper).max(1)
    coloured, bright = (
        np.percentile(np.abs(each), 95, (1, 2)) for each in (change, detail[:, _INSIDE, _INSIDE])
    )
    is_hidden = coloured > np.maximum(2.5 * bright, 35)
    detail[is_hidden] = ink * np.abs(colours[is_hidden] - paper[is_hidden]).max(1)


def for_owners(flat: Array, squares: Array, numbers: Array) -> Array:
    """A column for each of these squares: its colours and its type, alone and beside the others'."""
    pixels = in_lab(squares_of(flat, -4)[squares])
    ink, paper = ink_and_paper(pixels)
    rim = np.median(pixels[:, [0, 0, -1, -1], [0, -1, 0, -1]], 1)
    contrast = np.linalg.norm(ink - paper, axis=1, keepdims=True) + 1
    inked = (np.linalg.norm(pixels - paper[:, None, None], axis=3) / contrast[..., None]).clip(0, 1)
    area = inked.sum((1, 2))
    outline = sum(np.abs(np.diff(inked, axis=axis)).sum((1, 2)) for axis in (1, 2))
    height = (4 * inked.max(2) - 1.5).clip(0, 1).sum(1)
    shape = np.stack([np.log(area + 1) - 4, 2 * area / (outline + 1) - 2, height / 6 - 2], 1)
    looks = np.hstack([(np.hstack([ink, paper, rim]) - [50, 0, 0] * 3) / 40, (ink - paper) / contrast, shape])
    share = len(squares) * SIDE**2 / np.prod(np.subtract(flat.shape[:2], SIDE))
    crowd = np.tile([3 * share - 1, 5 / len(squares)], (len(squares), 1))
    digits = np.eye(10)[np.minimum(numbers, 10) - 1]
    shown = np.hstack([looks, np.arcsinh(8 * (looks - np.median(looks, 0))), crowd, digits], dtype=np.float32)
    return shown.T[..., None]


def in_lab(squares: Array) -> Array:
    """The pixels of each square in CIELAB, where distances are as the eye sees them."""
    pixels = squares.transpose(0, 2, 3, 1).astype(np.float32) / 255
    return cv2.cvtColor(pixels.reshape(len(pixels), -1, 3), cv2.COLOR_RGB2Lab).reshape(pixels.shape)


def ink_and_paper(pixels: Array) -> tuple[Array, Array]:
    """For each square, the colour that stands out most, and the usual one."""
    pixels = pixels.reshape(len(pixels), -1, 3)
    paper = np.median(pixels, 1)
    strongest = np.argsort(np.linalg.norm(pixels - paper[:, None], axis=2), 1)[:, -6:, None]
    return np.take_along_axis(pixels, strongest, 1).mean(1), paper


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
