from dataclasses import replace
from random import Random

import pytest

from game.guide.diagrams import EXAMPLE
from solver.engine.deadline import Deadline
from solver.engine.sketches import Sketch, outlook_of
from solver.engine.techniques import Difficulty
from solver.formats.sketches import read_givens, read_rooms, together
from solver.generator.outcomes import finish, given_up, obstacle_to
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes
from solver.words.outcomes import describe_nearest, describe_obstacle
from tests import brute_force
from tests.benchmarks.plain_cnf import count_solutions
from tests.solver.generator.sketches import check, kept_rooms, pattern


def sketch(rooms="", givens=""):
    parts = [
        read(text.replace(" ", "\n")) for read, text in ((read_givens, givens), (read_rooms, rooms)) if text
    ]
    return together(*parts) if parts[1:] else parts[0]


LETTER = sketch(
    "....... .AAA... .A..... .AA.... .A..... ....... .......",
    "..#.#.. ......2 .3..#.. #.#...# ....5.. ..#...# #...#..",
)
MEDIUM, HARD = Difficulty.MEDIUM, Difficulty.HARD
POSSIBLE = {
    **{f"a pattern, {level}": Wishes(pattern(Random(3), 7), level, 6) for level in list(Difficulty)[:4]},
    "kept rooms": Wishes(kept_rooms(Random(1), 8), HARD, 5, Symmetry.LEFT_RIGHT),
    "rooms, a pattern and numbers": Wishes(LETTER, MEDIUM, 6),
    "holes": Wishes(replace(Sketch.blank(6, 6), holes=frozenset({0, 14, 15})), MEDIUM, 5, Symmetry.HALF_TURN),
    "no givens": Wishes(Sketch.blank(6, 6), HARD, 5),
    "high numbers with no rooms": Wishes(
        sketch(givens="123456.. ........ ........ ...5..6. ........ ........ .6..5... ........"),
        MEDIUM,
        6,
        Symmetry.NONE,
    ),
}


@pytest.mark.parametrize("wishes", POSSIBLE.values(), ids=POSSIBLE)
def test_what_is_made_is_sound_and_keeps_the_sketch(wishes):
    outcome = finish(wishes, 1)
    assert outcome.kind == "made"
    check(wishes, outcome.made.puzzle, outcome.made.solution)


@pytest.mark.thorough
def test_a_seed_decides_the_puzzle():
    one, same, other = (finish(POSSIBLE["kept rooms"], seed).made.puzzle for seed in (1, 1, 2))
    assert one == same != other


def test_impossible_rooms_are_named_and_one_wall_is_moved():
    wishes = Wishes(sketch("AB... ..... ..CCC ..... ....."), MEDIUM, 5, Symmetry.NONE)
    outcome = finish(wishes, 1)
    assert describe_obstacle(wishes, outcome).startswith("The rooms at A1 and B1 can’t")
    assert describe_nearest(wishes, outcome) == "The nearest that we found moves 1 wall."
    assert (12, 13, 14) in outcome.mended.sketch.rooms
    assert not outlook_of(outcome.mended.sketch, Deadline()).fault


@pytest.mark.parametrize(
    ("row", "words", "needed"),
    [("..7.....", "too small for the 7 at C1", 7), (".123456.", "every number up to 6 at A1", 7)],
)
def test_a_biggest_room_that_the_givens_rule_out_is_named_at_once(row, words, needed):
    wishes = Wishes(sketch(givens=" ".join([row, *["." * 8] * 7])), MEDIUM, 6, Symmetry.NONE)
    outcome = finish(wishes, 1)
    assert words in describe_obstacle(wishes, outcome)
    assert outcome.room_needed == needed


def test_a_big_room_whose_top_numbers_nothing_could_tell_apart_is_known_at_once():
    wishes = Wishes(sketch("...... .AAAA. .A.... .AAA.. ...... ......"), HARD, 6)
    outcome = obstacle_to(wishes, Deadline())
    assert outcome.kind == "too few givens"
    assert count_solutions(outcome.made.puzzle) == 1
    assert not obstacle_to(replace(wishes, biggest_room=7), Deadline())


def test_too_few_givens_is_told_apart_from_running_out_of_time_and_none_is_added_in_vain():
    wishes = Wishes(replace(Sketch.blank(5, 5), rooms=EXAMPLE.rooms), Difficulty.EXPERT, 5)
    outcome = finish(wishes, 1)
    assert "too few" in describe_obstacle(wishes, outcome)
    assert "Time ran out" in describe_obstacle(wishes, given_up(wishes, None))
    offered = outcome.made.puzzle
    assert (offered.rooms, brute_force.count_solutions(offered)) == (EXAMPLE.rooms, 1)
    assert 0 < sum(map(bool, offered.givens)) <= sum(map(bool, EXAMPLE.givens))
