"""Tells the givens from a player's numbers: by hand and print on paper, and by colour on a screen."""

import cv2
import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array

_SURE = 3


def odds_of_entry(flat: Array, squares: Array, written: Array) -> Array:
    """For each of these squares, the odds that its number is the player's."""
    if len(squares) < 2:
        return np.full(len(squares), -np.inf)
    crops = inputs.squares_of(flat, -5)
    inks, papers, grain = _colours(crops[squares].transpose(0, 2, 3, 1))
    # Compression adds grain to a screenshot, but no lamp lights a page so evenly.
    is_screen = grain < 0.6 or np.median(np.abs(papers[:, 0] - np.median(papers[:, 0]))) < 0.25
    is_written = written > 0
    if (written > _SURE).sum() >= (max(2, len(squares) / 10) if is_screen else 1):
        if is_written.mean() > 0.97:  # The whole puzzle was copied by hand.
            return np.full(len(squares), -np.inf)
        odds: Array = written + _likeness(inks - papers, is_written)
        return odds + _unlike_print(inputs.squares_of(inputs.grey(flat), -3)[squares], odds < -_SURE)
    return _by_colour(_distances(inks, papers, is_screen=is_screen), inks, papers, len(crops))


def _colours(crops: Array) -> tuple[Array, Array, float]:
    """Each square's ink and paper in CIELAB, and how grainy the paper is."""
    pixels = cv2.cvtColor(crops.reshape(len(crops), -1, 3).astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    papers = np.median(pixels, 1)
    distances = np.linalg.norm(pixels - papers[:, None], axis=2)
    strongest = np.argsort(distances, 1)[:, -6:, None]
    return (
        np.take_along_axis(pixels, strongest, 1).mean(1),
        papers,
        float(np.median(np.percentile(distances, 40, 1))),
    )


def _distances(inks: Array, papers: Array, *, is_screen: bool) -> Array:
    """Between each two inks, less any tint that their papers explain, as under a highlight or in a blur."""
    tints, papers = inks[:, None, 1:] - inks[:, 1:], papers[:, None, 1:] - papers[:, 1:]
    share = (tints * papers).sum(2, keepdims=True) / ((papers * papers).sum(2, keepdims=True) + 1)
    colours = np.linalg.norm(tints - share.clip(0, 1.2) * papers, axis=2)
    # In a photo, light and shade say more of the lamp than of the ink. A thin 1 is always paler than an 8.
    distances: Array = np.hypot(colours, (0.7 if is_screen else 0) * (inks[:, None, 0] - inks[:, 0]))
    return distances


def _likeness(inks: Array, is_written: Array) -> Array:
    """The odds that each number was written, by how like the other written numbers its ink is."""
    if min(is_written.sum(), (~is_written).sum()) < 3:
        return np.zeros(len(inks))
    pen, press = np.median(inks[is_written], 0), np.median(inks[~is_written], 0)
    spread = np.std(inks - np.where(is_written[:, None], pen, press), 0) + 1
    likeness: Array = np.clip(
        (((inks - press) / spread) ** 2 - ((inks - pen) / spread) ** 2).sum(1) / 2, -4, 4
    )
    return likeness


def _unlike_print(crops: Array, is_printed: Array) -> Array:
    """The odds that each number was written, by how far its height is from that of the printed ones."""
    if is_printed.sum() < 6:
        return np.zeros(len(crops))
    ink = np.abs(crops - np.median(crops, (1, 2), keepdims=True))
    heights = (ink.max(2) / (ink.max((1, 2))[:, None] + 1) * 4 - 1.5).clip(0, 1).sum(1)
    off = np.abs(heights - np.median(heights[is_printed]))
    return np.interp(off / (np.median(off[is_printed]) + 0.4), (3, 6), (0, 4))  # type: ignore[no-any-return]


def _by_colour(distances: Array, inks: Array, papers: Array, all_squares: int) -> Array:
    """The odds that each number is the player's, on a screen. The givens share one colour."""
    groups: list[Array] = []
    left, is_a_little_off = np.ones(len(inks), bool), np.zeros(len(inks), bool)
    while left.any():
        middle = ((distances < 7) & left & left[:, None]).sum(1).argmax()
        group = left & (distances[middle] < 15)
        left &= ~group
        near = [other for other in groups if distances[middle, other].mean() < 25]
        if np.linalg.norm(papers[middle] - np.median(papers, 0)) < 5:  # No highlight has paled it.
            near = [other for other in near if abs(inks[middle, 0] - inks[other, 0].mean()) < 28]
        if paler := [other for other in groups[1:] if _is_one_ink(inks, group, other)]:
            paler[0] |= group
        elif near and group.sum() < 3:  # One or two are more often smudged or highlighted than another ink.
            near[0] |= group
            is_a_little_off |= group
        else:
            groups.append(group)

    def looks_given(group: Array) -> float:
        """How much a group looks like givens: plain, dark, and seldom more than half of a grid."""
        colourful = np.linalg.norm(inks[group, 1:].mean(0))
        contrast = np.abs(inks[group, 0] - papers[group, 0]).mean()
        crowding = min(150, 600 * max(0, group.sum() / all_squares - 0.5))
        return float(contrast / 3 - colourful - crowding - 12 / group.sum())

    return np.where(max(groups, key=looks_given), -1, 1) * np.where(is_a_little_off, 1, np.inf)


def _is_one_ink(inks: Array, first: Array, second: Array) -> bool:
    """Whether two inks have the same hue and lightness. Compression washes out only their strength."""
    (light, a, b), (other_light, other_a, other_b) = inks[first].mean(0), inks[second].mean(0)
    tint, other = complex(a, b), complex(other_a, other_b)
    return bool(
        min(abs(tint), abs(other)) > 10 and abs(np.angle(tint / other)) < 0.3 and abs(light - other_light) < 8
    )
