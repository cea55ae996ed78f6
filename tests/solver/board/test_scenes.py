from xml.etree import ElementTree

import pytest

from solver.board.scenes import Scene, frames, step_scene
from solver.engine.rules import breaches
from solver.engine.steps import Step
from tests.solver.board.marks import each, marks_for_chain, marks_for_fork, marks_for_step, marks_in
from tests.solver.example_steps import each_key, steps_of
from tests.strategies import drawn

OBLONG = drawn("AAABB CC#BB CDDDD")


@pytest.mark.parametrize("key", each_key)
def test_the_marks_of_a_step_show_what_its_data_says(key):
    for puzzle, step in steps_of(key):
        shown = list(frames(puzzle, step))
        by_link = [marks_for_chain(step.links[: count + 1]) for count in range(len(step.links))]
        by_stage = step.cases and [marks_for_fork(puzzle, step, is_first=first) for first in (True, False)]
        assert [marks_in(puzzle, frame.scene) for frame in shown] == (
            by_link or by_stage or [marks_for_step(puzzle, step)]
        )
        assert step_scene(puzzle, step) == shown[-1].scene


@pytest.mark.parametrize("key", each_key)
def test_only_the_last_frame_of_a_step_changes_the_board(key):
    for puzzle, step in steps_of(key)[:20]:
        *before, last = [(frame.technique, frame.place, frame.remove) for frame in frames(puzzle, step)]
        assert (before, last) == ([(key, (), ())] * len(before), (key, step.place, step.remove))


@pytest.mark.parametrize(("source", "target"), [(0, 4), (4, 3), (1, 11), (13, 3)])
def test_an_arrow_points_from_its_source_to_its_target(source, target):
    assert marks_in(OBLONG, Scene(OBLONG).ray(source, target).svg()) == {("arrow", "ray", source, target)}


def test_a_ripple_rings_the_squares_that_it_reaches_and_passes_over_a_hole():
    scene = Scene(OBLONG).ripple(6, 2).svg()
    assert marks_in(OBLONG, scene) == {("frame", "focus", 6)} | each("ring", "reached", [1, 5, 8, 11])


@pytest.mark.parametrize("count", [1, 2, 3, 5, 9, 10, 30])
def test_any_number_of_candidates_fit_in_a_square_in_reading_order(count):
    scene = Scene(OBLONG)
    for number in range(1, count + 1):
        scene.small(8, number, "out")
    assert marks_in(OBLONG, scene.svg()) == {("candidate", "out", 8, n) for n in range(1, count + 1)}
    texts = ElementTree.fromstring(f"<g>{scene.svg()}</g>").findall("text")
    texts.sort(key=lambda text: (int(text.get("y")), int(text.get("x"))))
    assert [int(text.text) for text in texts] == list(range(1, count + 1))


def test_a_set_of_three_shows_no_number_as_possible_since_a_square_may_lack_it():
    step = Step("naked set", (11, 12, 13), (1, 2, 3), (11, 12, 13, 14), remove=((14, 1),))
    assert {mark for mark in marks_in(OBLONG, step_scene(OBLONG, step)) if mark[0] == "candidate"} == {
        ("candidate", "removed", 14, 1)
    }


@pytest.mark.parametrize(
    ("grid", "shaded", "at_fault"),
    [
        ("..4.. ..... .....", [0, 1, 2], [2]),
        ("...1. ....1 .....", [3, 4, 8, 9], [9]),
        ("3..3. ..... .....", [0, 1, 2, 3], [0]),
        (".2... ..... .2...", [1, 6, 11], [1, 11]),
        ("1.... 1.... .....", [0, 5], []),
    ],
    ids=["too big", "room", "row", "column", "one above the other"],
)
def test_a_broken_rule_shades_its_room_or_line_and_frames_what_is_at_fault(grid, shaded, at_fault):
    (breach,) = breaches(OBLONG, drawn("AAABB CC#BB CDDDD", grid).givens)
    marks = marks_in(OBLONG, Scene(OBLONG).breach(breach, at_fault=[*at_fault, 14]).svg())
    assert marks == each("tint", "broken", shaded) | each("frame", "mistake", at_fault)
