"""Reads one grid, once it has been found."""

from itertools import chain, compress

import numpy as np

from solver.engine.puzzle import Puzzle
from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.choosing import PLAIN, choose
from solver.formats.pictures.edges import is_cut_off
from solver.formats.pictures.mesh import Mesh
from solver.formats.pictures.networks import Squares, see_lines, see_squares
from solver.formats.pictures.owners import UNSURE, odds_of_entry, which_are_entries
from solver.formats.pictures.seen import SeenGrid, any_rooms
from solver.formats.reading import possible_walls

_UPRIGHT_ODDS = 4
"""In favour of the picture as it stands."""
_CLEAR, _SMUDGE_ODDS = -0.1, 2
"""Where no number is clearly written by hand, an unclear one is more likely a smudge."""
_NEVER = -99


def is_a_puzzle(picture: Array, mesh: Mesh) -> bool:
    """Whether a grid mixes walls and thin lines, unlike squared paper, a table or a keypad."""
    lines = see_lines(mesh.flatten(picture, inputs.SIDE, inputs.MARGIN))
    return bool(0.08 < (lines.walls > 0).mean() < 0.95 and (np.abs(lines.walls) > 2).mean() > 0.6)


def read_grid(picture: Array, mesh: Mesh) -> tuple[SeenGrid, Mesh]:
    """What a grid holds, and its mesh turned upright."""
    flat = mesh.flatten(picture, inputs.SIDE, inputs.MARGIN)
    squares = see_squares(flat)
    if quarters := _quarters_turned(squares.numbers, squares.rotations):
        mesh, flat = mesh.turned(quarters), np.ascontiguousarray(np.rot90(flat, quarters))
        squares = see_squares(flat)
    lines = see_lines(flat)
    walls = frozenset(compress(chain(*possible_walls(mesh.width, mesh.height)), lines.walls > 0))
    hole_odds = _shared(lines.holes, any_rooms(mesh.width, mesh.height, walls, frozenset()))
    hole_odds += squares.numbers[:, 0]  # A clear number outweighs a hole, but an arrow is no clear number.
    is_hole = hole_odds > 0
    is_hole &= not is_hole.all()
    holes = frozenset(np.flatnonzero(is_hole).tolist())
    rooms = any_rooms(mesh.width, mesh.height, walls, holes)
    chances = _without_pencil_marks(squares, rooms)
    chances[is_hole, 1:] = _NEVER
    is_written = squares.written > 0
    if not (is_written & (chances[:, 1:].max(1) > _CLEAR)).any():
        chances[is_written, 0] += _SMUDGE_ODDS

    entry_odds = np.full(len(chances), -np.inf)
    at_first_sight = chances.argmax(1)
    numbered = np.flatnonzero(at_first_sight)
    entry_odds[numbered] = odds_of_entry(flat, numbered, at_first_sight[numbered], squares.written[numbered])
    is_all_by_hand = bool(np.isposinf(entry_odds).any())
    # What the rules find in a square that seemed empty is most likely faint pencil.
    if (entry_odds > 0).any():
        entry_odds[at_first_sight == 0] = squares.written[at_first_sight == 0]
    choice = choose(mesh.width, mesh.height, lines.walls, holes, chances, entry_odds > 0)

    numbers = np.array(choice.numbers)
    rooms = any_rooms(mesh.width, mesh.height, choice.walls, holes)
    is_entry = which_are_entries(rooms, numbers, entry_odds)
    is_overruled = (entry_odds > 0) & ~is_entry & (entry_odds[numbered] <= 0).any()
    unsure = np.where(numbers > 0, is_overruled | (np.abs(entry_odds) < UNSURE), np.abs(hole_odds) < UNSURE)
    doubtful = sorted(choice.doubtful_squares.union(np.flatnonzero(unsure).tolist()))
    seen = SeenGrid(
        mesh.width,
        mesh.height,
        choice.walls,
        holes,
        tuple(np.where(is_entry, 0, numbers).tolist()),
        tuple(np.where(is_entry, numbers, 0).tolist()),
        choice.doubtful_walls,
        {at: _likeliest(chances[at, : len(rooms.room_at(at)) + 1], choice.numbers[at]) for at in doubtful},
        is_cut_off(picture, mesh),
        is_all_by_hand and not is_entry.any(),
    )
    return seen, mesh


def _shared(hole_odds: Array, patches: Puzzle) -> Array:
    """Pool the odds of a hole within each walled patch, which is nearly always all holes or none."""
    shared = hole_odds.copy()
    for patch in map(list, patches.rooms):
        shared[patch] += np.clip(hole_odds[patch].sum() - hole_odds[patch], -3, 3)
    return shared


def _without_pencil_marks(squares: Squares, rooms: Puzzle) -> Array:
    """Take written numbers that fit no room for notes: a 2 beside a 9 is no 29."""
    chances, too_big = squares.numbers.copy(), max(9, rooms.biggest_room) + 1
    is_marks = (squares.written > 0)[:, None] & (np.arange(chances.shape[1]) >= too_big)
    marks = np.logaddexp.reduce(np.where(is_marks, chances, _NEVER), 1)
    chances[:, 0], chances[is_marks] = np.logaddexp(chances[:, 0], marks), _NEVER
    return chances


def _quarters_turned(numbers: Array, rotations: Array) -> int:
    votes = np.maximum(rotations, -3)[numbers[:, 0] < -1].sum(0)
    votes[0] += _UPRIGHT_ODDS
    return int(votes.argmax())


def _likeliest(chances: Array, chosen: int) -> tuple[int, ...]:
    others = [
        number for number in np.argsort(-chances)[:3].tolist() if chances[number] > chances.max() - PLAIN
    ]
    return tuple(dict.fromkeys([chosen, *others]))
