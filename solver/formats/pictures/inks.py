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
    is_screen = grain < 0.6
    is_written = written > 0
    if (written > _SURE).sum() >= (max(2, len(squares) / 10) if is_screen else 1):
        if is_written.mean() > 0.97:  # The whole puzzle was copied by hand.
            return np.full(len(squares), -np.inf)
        return written + _likeness(inks - papers, is_written)
    inks = _without_paper(inks, papers)
    # In a photo, light and shade say more of the lamp than of the ink. A thin 1 is always paler than an 8.
    return _by_colour(inks * (0.7 * is_screen, 1, 1), inks, papers, len(crops))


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


def _without_paper(inks: Array, papers: Array) -> Array:
    """A thin or blurred stroke takes on the paper's colour, as far as it takes on its brightness."""
    pure = np.where(inks[:, :1] < papers[:, :1], -1, 101)
    unmixed: Array = inks - papers * (0, 1, 1) * (inks[:, :1] - pure) / (papers[:, :1] - pure)
    return unmixed


def _likeness(inks: Array, is_written: Array) -> Array:
    """One pen wrote them all, so ink like the other written numbers' is a sign of the hand."""
    if min(is_written.sum(), (~is_written).sum()) < 3:
        return np.zeros(len(inks))
    pen, press = np.median(inks[is_written], 0), np.median(inks[~is_written], 0)
    spread = np.std(inks - np.where(is_written[:, None], pen, press), 0) + 1
    likeness: Array = np.clip(
        (((inks - press) / spread) ** 2 - ((inks - pen) / spread) ** 2).sum(1) / 2, -4, 4
    )
    return likeness


def _by_colour(shades: Array, inks: Array, papers: Array, all_squares: int) -> Array:
    """The givens share one colour. An app may give the player several, as for a number that is wrong."""
    distances = np.linalg.norm(shades[:, None] - shades, axis=2)
    groups, left = [], np.ones(len(shades), bool)
    while left.any():
        middle = ((distances < 7) & left & left[:, None]).sum(1).argmax()
        groups.append(left & (distances[middle] < 15))
        left &= ~groups[-1]

    def looks_given(group: Array) -> float:
        """Givens are plain and dark, and seldom fill more than half of a grid."""
        colourful = np.linalg.norm(inks[group, 1:].mean(0))
        contrast = np.abs(inks[group, 0] - papers[group, 0]).mean()
        crowding = min(150, 600 * max(0, group.sum() / all_squares - 0.5))
        return float(contrast / 3 - colourful - crowding - 200 * (group.sum() < min(3, len(group) / 4)))

    givens = max(groups, key=looks_given)
    odds = np.where(givens, -np.inf, np.inf)
    for group in groups:
        if group is not givens and group.sum() < 3 and distances[group][:, givens].mean() < 22:
            odds[group] = -1  # One or two that are a little off are more often smudged than played.
    return odds
