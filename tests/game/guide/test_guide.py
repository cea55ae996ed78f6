"""The engine and the independent checker confirm what the guide says of its diagrams."""

import re

import pytest
from django.core.management import call_command
from django.utils.text import slugify

from game.guide import diagrams
from game.guide.exercises import ORIENTATIONS, PRACTISED, by_hardness, exercise, exercise_number
from game.management.commands import make_exercises
from solver.engine import Verdict, solve
from solver.engine.techniques import LADDER, ONLY_PLACE
from tests import brute_force

each_technique = pytest.mark.parametrize("technique", PRACTISED, ids=lambda technique: technique.key)


def is_possible(board):
    return any(brute_force.solutions(board.puzzle))


def test_every_technique_has_an_anchor_and_a_lesson_and_all_but_search_can_be_tried(client):
    page = client.get("/guide/").text
    assert [t.key for t in LADDER if f'<h3 id="{slugify(t.key)}">' not in page] == []
    lessons = "".join(
        client.get(address).text for address in re.findall('<h3 id=".*?"><a href="(.*?)"', page)
    )
    assert re.findall(r'href="/guide/try/([\w-]+)/"', lessons) == [slugify(t.key) for t in LADDER[:-1]]


def test_the_rules_diagram_shows_the_only_solution_and_the_toy_a_2_in_the_middle():
    puzzle, solved = diagrams.rules()
    assert list(brute_force.solutions(puzzle.puzzle)) == [solved.grid]
    assert diagrams.ripple_toy().grid[12] == 2
    assert diagrams.ripple_toy().scene.count('"reached"') == 8


def test_the_worked_example_opens_as_it_says_and_is_forced_to_the_end():
    puzzle, frames = diagrams.EXAMPLE, diagrams.worked_example().frames
    (one, first), (two, second), *_ = placed = [place for frame in frames for place in frame.place]
    assert (first, len(puzzle.room_at(one)), second, len(puzzle.room_at(two))) == (1, 1, 2, 2)
    assert two in puzzle.ripple(one, 1)
    assert frames[2].scene.count('"reached"') == 8
    pencil = brute_force.Pencil(puzzle)
    for square, number in placed:
        assert pencil.is_single(square, number)
        pencil.place(square, number)
    assert brute_force.is_solution(puzzle, pencil.grid)


def test_the_sweep_leaves_its_room_one_place():
    board, number, name = diagrams.sweep()
    puzzle, candidates = board.puzzle, brute_force.Pencil(board.puzzle, board.grid).candidates
    room = next(puzzle.room_at(square) for square in puzzle.squares if puzzle.name(square) == name)
    assert [puzzle.name(square) for square in room if number in candidates.get(square, ())] == [name]


def test_what_is_shown_as_wrong_is_wrong_and_what_is_shown_as_right_can_be_finished():
    pairs = diagrams.mistakes()
    assert [is_possible(pair.right) for pair in pairs.values()] == [True] * 3
    assert [is_possible(pair.wrong) for pair in pairs.values()] == [False] * 3
    assert [board.puzzle.givens for board in pairs["between"]] == [(0, 3, 0, 0, 3, 0), (0, 3, 0, 0, 0, 3)]


@each_technique
def test_in_exercises_turned_every_way_the_technique_is_the_next_move_and_all_its_uses_are_true(technique):
    assert len(by_hardness(technique)) == 119
    for line in range(0, 120, 5):
        found = exercise(technique, exercise_number(line, orientation=line % ORIENTATIONS))
        result = solve(found.puzzle)
        assert result.verdict is Verdict.UNIQUE
        assert found.steps
        for step in found.steps:
            assert all(result.solution[square] == number for square, number in step.place)
            assert all(result.solution[square] != number for square, number in step.remove)
            assert not (found.places and list(step.earlier_removals()))
        assert found.situation.technique is technique


def test_all_only_places_that_the_checker_sees_are_accepted():
    found = exercise(ONLY_PLACE, 5)
    pencil = brute_force.Pencil(found.puzzle, found.situation.grid)
    singles = {(s, n) for s, numbers in pencil.candidates.items() for n in numbers if pencil.is_single(s, n)}
    assert {step.place[0] for step in found.steps} == singles


def test_the_exercises_can_be_remade(tmp_path, monkeypatch):
    monkeypatch.setattr(make_exercises, "PRACTISED", PRACTISED[:4])  # The others take long to come up.
    call_command("make_exercises", output=tmp_path / "made.tsv", count=1)
    made = [line.split("\t")[0] for line in (tmp_path / "made.tsv").read_text().splitlines()]
    assert made == [technique.key for technique in PRACTISED[:4]]
