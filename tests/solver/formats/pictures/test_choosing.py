"""The rules settle what the networks were unsure of, and nothing else. The odds here are made up."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.engine.puzzle import MAX_ROOM
from solver.formats.pictures.choosing import PLAIN, choose
from solver.formats.reading import possible_walls
from tests.own_puzzles import starter_puzzles

PUZZLE = starter_puzzles("medium", sizes=(6,))[0]
EDGES = [edge for kind in possible_walls(6, 6) for edge in kind]
WALLS = {(a, b) for a, b in EDGES if PUZZLE.room_of[a] != PUZZLE.room_of[b]}
GIVEN = next(at for at in PUZZLE.squares if PUZZLE.givens[at])


def chosen(wall_odds=(), number_odds=()):
    """All else is seen plainly, and rightly."""
    walls = {edge: 12 if edge in WALLS else -12 for edge in EDGES} | dict(wall_odds)
    numbers = np.where(np.arange(MAX_ROOM + 1) == np.array(PUZZLE.givens)[:, None], 0.0, -30)
    for (square, number), odds in dict(number_odds).items():
        numbers[square, number] = odds
    return choose(6, 6, np.array(list(walls.values()), float), frozenset(), numbers, np.zeros(36, bool))


def test_a_plain_picture_raises_no_doubt():
    choice = chosen()
    assert (choice.walls, choice.numbers) == (WALLS, PUZZLE.givens)
    assert not choice.doubtful_walls | choice.doubtful_squares


def test_a_likely_number_that_breaks_a_rule_gives_way_and_is_marked():
    choice = chosen(number_odds={(GIVEN, 9): 2})
    assert (choice.numbers, choice.doubtful_squares) == (PUZZLE.givens, {GIVEN})


def test_a_faint_wall_that_would_close_a_room_is_put_in():
    wall = next(
        wall
        for wall in sorted(WALLS)
        if sum(
            {*map(PUZZLE.room_of.__getitem__, other)} == {*map(PUZZLE.room_of.__getitem__, wall)}
            for other in WALLS
        )
        > 1
    )
    assert chosen({wall: -2}).walls == WALLS


@settings(max_examples=30)
@given(st.sampled_from(EDGES), st.integers(0, 35), st.integers(1, 12), st.sampled_from(EDGES))
def test_what_is_plain_is_never_overruled(edge, square, number, unsure):
    odds = (PLAIN + 0.1) * (-1 if edge in WALLS else 1)
    choice = chosen({unsure: 0.2} | {edge: odds}, {(square, number): PLAIN + 0.1})
    assert (edge in choice.walls, choice.numbers[square]) == (edge not in WALLS, number)
