"""Tells the givens from a player's numbers: by hand and print on paper, and by their looks on a screen."""

import numpy as np

from solver.engine.oddities import is_sound_with
from solver.engine.puzzle import Puzzle
from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.networks import see_owners

UNSURE, _SURE = 1.5, 3
_PAPER_ODDS = 2
"""A photo is more often of paper, where all type is given, than of a screen."""


def odds_of_entry(flat: Array, squares: Array, numbers: Array, written: Array) -> Array:
    """For each of these squares, the odds that its number is the player's."""
    if not len(squares):
        return np.zeros(0)
    inks, papers = inputs.ink_and_paper(inputs.in_lab(inputs.squares_of(flat, -5)[squares]))
    light, *tints = np.median(np.abs(papers - np.median(papers, 0)), 0)
    is_screen = light < 0.25 or max(tints) > 4  # No lamp lights a page so evenly, or in so many colours.
    if (written > _SURE).sum() < (max(2, len(squares) / 10) if is_screen else 1):
        return see_owners(flat, squares, numbers) - (0 if is_screen else _PAPER_ODDS)
    odds: Array = written + _likeness(inks - papers, written > 0)
    odds += _unlike_print(inputs.squares_of(inputs.grey(flat), -3)[squares], odds < -_SURE)
    is_nothing_printed = odds.min() > -_SURE and (odds > 0).mean() > 0.9
    return np.full(len(odds), np.inf) if is_nothing_printed else odds


def which_are_entries(rooms: Puzzle, numbers: Array, odds: Array) -> Array:
    """Those that look like the player's, less any unsure ones that the puzzle needs to have one solution.

    Where all look like the player's, they are givens unless the puzzle needs none.
    """
    choices = [(odds > least) & (numbers > 0) for least in (0, UNSURE, _SURE)]
    has_givens = numbers[~choices[0]].any()
    if has_givens and (choices[0] == choices[-1]).all():
        return choices[0]
    for is_entry in {choice.tobytes(): choice for choice in choices}.values():
        if is_sound_with(rooms, tuple(np.where(is_entry, 0, numbers).tolist())):
            return is_entry
    return choices[0] if has_givens else np.zeros_like(choices[0])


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
