import re

import pytest

from solver.board.scenes import frames, nudge_frame
from solver.engine.steps import NO_NUMBER, NO_PLACE, SUPPOSE, Reason, Step
from solver.words.steps import describe, nudge
from solver.words.techniques.chains import describe_link
from tests.solver.board.marks import marks_in
from tests.solver.example_steps import each_key, steps_of
from tests.solver.words.sentences import Reader
from tests.solver.words.step_checks import check_frames, check_link, check_step
from tests.strategies import drawn


@pytest.mark.parametrize("key", each_key)
def test_the_words_of_a_step_say_what_its_data_says(key):
    for puzzle, step in steps_of(key):
        check_step(puzzle, step, describe(puzzle, step))
        check_frames(puzzle, step, [frame.text for frame in frames(puzzle, step)])


@pytest.mark.parametrize("key", each_key)
def test_a_nudge_names_only_what_is_marked_and_a_screen_reader_hears_its_rooms(key):
    for puzzle, step in steps_of(key):
        named = Reader(puzzle).squares(nudge(puzzle, step))
        assert named
        assert set(named) <= {square for _, _, square in marks_in(puzzle, nudge_frame(puzzle, step).scene)}
        unseen = Reader(puzzle).squares(nudge_frame(puzzle, step).unseen)
        assert set(unseen) == set().union(*step.rooms(puzzle))


@pytest.mark.parametrize("key", each_key)
def test_a_room_is_always_called_by_its_first_square(key):
    for puzzle, step in steps_of(key):
        text = f"{nudge(puzzle, step)} {describe(puzzle, step)}"
        for names in re.findall(r"room at (\w+)|rooms at (\w+ and \w+)", text):
            assert all(s == min(puzzle.room_at(s)) for s in Reader(puzzle).squares(" ".join(names)))


def test_the_examples_have_every_kind_of_link():
    kinds = {link.technique for _, step in steps_of("chain") for link in step.links}
    assert kinds == {SUPPOSE, "single square", "only place", NO_NUMBER, NO_PLACE}


@pytest.mark.parametrize(
    "link",
    [
        Step(NO_PLACE, (), (2,), (1, 2)),
        Step(NO_NUMBER, (0,), (), (0,), reasons=(Reason(0, 1, "ripple", 1),)),
        Step("only place", (2,), (2,), (1, 2), place=((2, 2),)),
    ],
    ids=["a full room", "a room of one", "the last free square"],
)
def test_links_that_seldom_come_up(link):
    check_link(drawn("ABB"), link, describe_link(drawn("ABB"), link))
