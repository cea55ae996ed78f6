import pytest

from solver.engine.chains import long_chain, short_chain
from solver.engine.grading import grade
from solver.engine.layout import Layout
from solver.engine.matching import match
from solver.engine.position import Position
from solver.engine.proofs import lightest_proof
from solver.engine.rounds import DeadEnd, Removals, rounds
from tests.own_puzzles import starter_puzzles
from tests.strategies import drawn


def start(rooms, givens=""):
    position = Position(Layout(puzzle := drawn(rooms, givens)))
    position.fill(puzzle.givens)
    return position


def test_a_round_is_seen_before_it_is_played():
    position = start("ABB")
    assert [(found.size, position.grid()) for found in rounds(position)] == [
        (1, (0, 0, 0)),
        (2, (1, 0, 0)),
    ]
    assert position.grid() == (1, 2, 1)


def test_rounds_use_only_the_ladder_that_they_are_given():
    assert list(rounds(start("AABBB"), ())) == []
    assert next(rounds(start("AABBB"))).technique.key == "every ripple"


def test_singles_that_are_not_chosen_wait_for_a_later_round():
    def one_square(position, singles):
        return [mask & -mask for mask in singles]

    assert [found.size for found in rounds(start("A#B#C"))] == [3]
    assert [found.size for found in rounds(start("A#B#C"), choose=one_square)] == [1, 1, 1]


@pytest.mark.parametrize(("rooms", "givens"), [("AB", "1."), ("AB", "")], ids=["no single", "singles clash"])
def test_a_dead_end_is_raised(rooms, givens):
    with pytest.raises(DeadEnd):
        list(rounds(start(rooms, givens)))
    with pytest.raises(DeadEnd):
        grade(drawn(rooms, givens))


def test_a_dead_end_has_no_proof():
    assert lightest_proof(start("AB", "1.")) is None


def test_matching_moves_a_number_aside_or_finds_that_none_fits():
    assert match({1: 0b11, 2: 0b01}, [0, 1]) == {0: 2, 1: 1}
    assert match({1: 0b01, 2: 0b01}, [0, 1]) is None


def test_what_is_remembered_of_earlier_suppositions_changes_no_chain():
    stuck = []
    for puzzle in starter_puzzles("expert", sizes=(8, 10))[::4]:
        position = Position(Layout(puzzle))
        position.fill(puzzle.givens)
        stuck += [position.copy() for found in rounds(position) if isinstance(found, Removals)][:4]
    assert stuck
    for position in [*stuck, *reversed(stuck)]:  # Explaining goes back to positions that know less.
        fresh = position.copy()
        fresh.layout = Layout(position.layout.puzzle)
        assert list(short_chain(position)) == list(short_chain(fresh))
        assert list(long_chain(position)) == list(long_chain(fresh))
