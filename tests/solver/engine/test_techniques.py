"""Each technique on a position where it must fire, and on a near miss where it must not."""

from itertools import islice
from random import Random

import pytest

from game.guide.exercises import exercise
from solver.engine import explain
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.practice import situations
from solver.engine.symmetry import orientations
from solver.engine.techniques import TECHNIQUES
from tests import brute_force
from tests.strategies import drawn, random_rooms, square

NAMED_CHAINS = ["loose pair", "squeeze", "lever", "wing"]


def removals(technique, rooms, **candidates):
    """What a technique removes, when the named squares have only these candidates."""
    puzzle = drawn(rooms)
    layout = Layout(puzzle)
    position = Position(layout)
    for name, numbers in candidates.items():
        mask = 1 << layout.bit_of[square(puzzle, name)]
        position.remove((number, mask) for number in layout.numbers if str(number) not in numbers)
    return {
        f"{puzzle.name(s)}-{number}"
        for finding in TECHNIQUES[technique].find(position)
        for number, mask in finding.removes
        for s in layout.squares(mask)
    }


@pytest.mark.parametrize(
    ("rooms", "givens", "technique", "placed"),
    [
        ("ABB", "", "one-square room", ("A1", 1)),
        ("AAB #BB", "... #.2", None, None),
        ("AABBB", "..1..", "single square", ("B1", 2)),
        ("AAA ### BBB", "... ### 3..", None, None),
        ("AAA#BBB", "...#3..", "only place", ("A1", 3)),
    ],
)
def test_singles_fire_only_when_forced(rooms, givens, technique, placed):
    puzzle = drawn(rooms, givens)
    singles = [step for step in explain(puzzle)[:1] if step.place]
    found = [(step.technique, puzzle.name(step.place[0][0]), step.place[0][1]) for step in singles]
    assert found == ([(technique, *placed)] if technique else [])


def test_every_ripple_along_a_line():
    assert removals("every ripple", "AABBB") == {"C1-2"}


def test_every_ripple_from_places_that_are_not_in_line():
    assert "B2-3" in removals("every ripple", "AA# ABB #BB", A1="12")
    assert "B2-3" not in removals("every ripple", "AA# ABB #BB")


def test_every_ripple_from_three_places():
    assert removals("every ripple", "AAABBBBB") == {"D1-3"}
    assert removals("every ripple", "AAA#BBBBB") == set()


def test_naked_pair():
    assert removals("naked set", "AAAA", A1="12", B1="12") == {"C1-1", "C1-2", "D1-1", "D1-2"}
    assert removals("naked set", "AAAA", A1="12", B1="123") == set()


def test_naked_triple_whose_squares_each_lack_a_number():
    expected = {f"{name}1-{number}" for name in "DEF" for number in (1, 2, 3)}
    assert removals("naked set", "AAAAAA", A1="12", B1="23", C1="13") == expected
    assert removals("naked set", "AAAAAA", A1="12", B1="23", C1="14") == set()


def test_naked_set_of_four():
    found = removals("naked set", "AAAAAAAA", A1="12", B1="23", C1="34", D1="14")
    assert found == {f"{name}1-{number}" for name in "EFGH" for number in (1, 2, 3, 4)}


def test_hidden_pair():
    expected = {f"{name}1-{number}" for name in "AB" for number in (1, 2, 3)}
    assert removals("hidden set", "AAAAA", C1="123", D1="123", E1="123") == expected
    assert removals("hidden set", "AAAAA", C1="123", D1="123", E1="1234") == set()


def test_hidden_triple():
    others = dict.fromkeys(["D1", "E1", "F1", "G1"], "1234")
    assert removals("hidden set", "AAAAAAA", **others) == {f"{c}1-{n}" for c in "ABC" for n in (1, 2, 3, 4)}


def test_shared_pair():
    found = removals("shared pair", "AAAABBBB", D1="23", E1="23")
    assert found == {"B1-3", "C1-2", "C1-3", "F1-2", "F1-3", "G1-3"}


def test_a_pair_far_enough_apart_to_be_equal_is_not_shared():
    assert removals("shared pair", "AAAABBBB", C1="23", F1="23") == set()
    assert removals("shared pair", "AAAABBBB", D1="23", E1="24") == set()


def test_loose_pair():
    assert removals("loose pair", "AAABBB", B1="12", D1="12") == {"C1-1"}
    assert removals("loose pair", "AAAABBBB", C1="23", F1="23") == {"D1-2", "E1-2"}


@pytest.mark.parametrize(
    "candidates",
    [{"B1": "12", "E1": "12"}, {"C1": "12", "D1": "12"}, {"B1": "12", "D1": "13"}, {"B1": "12"}],
    ids=["both can be the higher", "a shared pair", "other candidates", "three candidates"],
)
def test_what_is_no_loose_pair(candidates):
    assert removals("loose pair", "AAABBB", **candidates) == set()


def test_squeeze():
    # A 2 at C1 reaches C3. One at B1 pushes the next room's 2 from B2 to C2, which reaches C3 too.
    assert "C3-2" in removals("squeeze", "#AA #BB #CC")
    assert "C3-2" not in removals("squeeze", "#AA BBB #CC")
    assert "C4-2" not in removals("squeeze", "#AA #BB ### #CC")


def test_lever():
    # A 2 at C1 reaches E1. A 1 there reaches D1, which leaves E1 for that room's 1.
    assert removals("lever", "AAABBB", C1="12", F1="23") == {"E1-2"}
    assert removals("lever", "AAABBB", C1="12") == set()
    assert removals("lever", "AAABBB", F1="23") == set()


def test_wing():
    rooms = "AAAA BBBB CCCC"
    assert removals("wing", rooms, A1="12", B1="13", A3="23") == {"B3-3"}
    assert removals("wing", rooms, A1="12", B1="14", A3="23") == set()
    assert removals("wing", rooms, A1="124", B1="13", A3="23") == set()
    assert removals("wing", rooms, A1="12", B1="23", A3="13") == set(), "A 1 does not reach A3."


def stuck_positions():
    """Where nothing below the loose pair finds anything."""
    for key in "loose pair", "squeeze", "lever", "wing", "chain":
        for index in range(0, 40, 4):
            yield exercise(TECHNIQUES[key], index).situation._position


def removed_by(findings, layout):
    return {(s, n) for finding in findings for n, mask in finding.removes for s in layout.squares(mask)}


def test_three_patterns_are_exactly_the_chains_of_one_forced_number_and_a_wing_is_one_of_two():
    for position in stuck_positions():
        found = {key: list(TECHNIQUES[key].find(position)) for key in [*NAMED_CHAINS, "chain"]}
        one, two = ([f for f in found["chain"] if len(f.chain) <= most + 1] for most in (1, 2))
        layout, named = position.layout, found["loose pair"] + found["squeeze"] + found["lever"]
        assert removed_by(named, layout) == removed_by(one, layout)
        assert removed_by(found["wing"], layout) <= removed_by(two, layout)


@pytest.mark.parametrize("key", NAMED_CHAINS)
def test_a_pattern_is_found_whichever_way_up_the_puzzle_is(key):
    for index in range(2):
        seen = {
            tuple(
                len({r for step in s.uses() for r in step.remove})
                for s in situations(image)
                if s.technique.key == key
            )
            for image in orientations(exercise(TECHNIQUES[key], index).puzzle)
        }
        assert len(seen) == 1
        assert seen != {()}


@pytest.mark.parametrize("key", NAMED_CHAINS)
def test_a_pattern_never_removes_a_number_of_a_solution_that_the_candidates_allow(key):
    rng, fired = Random(key), 0
    for _ in range(60):
        puzzle = random_rooms(rng, 4, 3, 4)
        layout = Layout(puzzle)
        for solution in islice(brute_force.solutions(puzzle), 10):
            position = Position(layout)
            for s in puzzle.squares:
                kept = {solution[s], *rng.choices(range(1, len(puzzle.room_at(s)) + 1), k=2)}
                position.remove((n, 1 << layout.bit_of[s]) for n in layout.numbers if n not in kept)
            removed = removed_by(TECHNIQUES[key].find(position), layout)
            assert not removed & set(enumerate(solution))
            fired += bool(removed)
    assert fired >= 10


def test_chain():
    # A 2 at B1 puts the next room's 1 at C1 and its 2 at D1, too close.
    assert "B1-2" in removals("chain", "AABB")
    assert removals("chain", "AA##BB") == set()


def test_a_chain_of_five_or_more_forced_numbers_is_a_long_one():
    position = exercise(TECHNIQUES["long chain"], 0).situation._position
    forced = [len(finding.chain) - 1 for finding in TECHNIQUES["long chain"].find(position)]
    assert min(forced) >= 5
    assert list(TECHNIQUES["chain"].find(position)) == []
    assert removals("long chain", "AA##BB") == set()
