"""Reads one grid, once it has been found."""

import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.choosing import PLAIN, choose
from solver.formats.pictures.inks import odds_of_entry
from solver.formats.pictures.mesh import Mesh
from solver.formats.pictures.networks import see_lines, see_squares
from solver.formats.pictures.sights import Sight

_UPRIGHT_ODDS = 4
"""In favour of the picture as it stands."""
_UNSURE_INK = 1.5


def is_a_puzzle(picture: Array, mesh: Mesh) -> bool:
    """Squared paper, a table or a keypad has no mixture of walls and thin lines."""
    lines = see_lines(mesh.flatten(picture, inputs.SIDE, inputs.MARGIN))
    return bool(0.08 < (lines.walls > 0).mean() < 0.95 and (np.abs(lines.walls) > 2).mean() > 0.6)


def read_grid(picture: Array, mesh: Mesh) -> tuple[Sight, Mesh]:
    """With the mesh turned upright."""
    flat = mesh.flatten(picture, inputs.SIDE, inputs.MARGIN)
    squares = see_squares(flat)
    if quarters := _quarters_turned(squares.numbers, squares.turns):
        mesh, flat = mesh.turned(quarters), np.ascontiguousarray(np.rot90(flat, quarters))
        squares = see_squares(flat)
    lines = see_lines(flat)
    is_hole = (lines.holes > 0) & (squares.numbers.argmax(1) == 0)
    is_hole &= not is_hole.all()
    chances = np.where(is_hole[:, None] & (np.arange(squares.numbers.shape[1]) > 0), -99, squares.numbers)

    entry_odds = np.full(len(chances), -np.inf)
    numbered = np.flatnonzero(chances.argmax(1))
    entry_odds[numbered] = odds_of_entry(flat, numbered, squares.written[numbered])
    if (
        entry_odds > 0
    ).any():  # What the rules find in a square that seemed empty is most likely faint pencil.
        entry_odds[chances.argmax(1) == 0] = squares.written[chances.argmax(1) == 0]
    holes = frozenset(np.flatnonzero(is_hole).tolist())
    choice = choose(mesh.width, mesh.height, lines.walls, holes, chances, entry_odds > 0)

    numbers = np.array(choice.numbers)
    unsure = (numbers > 0) & (np.abs(entry_odds) < _UNSURE_INK) | (numbers == 0) & (np.abs(lines.holes) < 1.5)
    doubtful = sorted(choice.doubtful_squares.union(np.flatnonzero(unsure).tolist()))
    sight = Sight(
        mesh.width,
        mesh.height,
        choice.walls,
        holes,
        tuple((numbers * (entry_odds <= 0)).tolist()),
        tuple((numbers * (entry_odds > 0)).tolist()),
        choice.doubtful_walls,
        {square: _likeliest(chances[square], choice.numbers[square]) for square in doubtful},
    )
    return sight, mesh


def _quarters_turned(numbers: Array, turns: Array) -> int:
    votes = np.maximum(turns, -3)[numbers[:, 0] < -1].sum(0)
    votes[0] += _UPRIGHT_ODDS
    return int(votes.argmax())


def _likeliest(chances: Array, chosen: int) -> tuple[int, ...]:
    others = [
        number for number in np.argsort(-chances)[:3].tolist() if chances[number] > chances.max() - PLAIN
    ]
    return tuple(dict.fromkeys([chosen, *others]))
