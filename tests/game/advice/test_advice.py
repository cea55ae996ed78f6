"""What Check and Hint say and draw, held against the position."""

from itertools import product
from random import Random

import pytest

from game.advice.check import check
from game.advice.hints import hint as hint_for
from game.advice.path import path_json
from game.guide.exercises import PRACTISED, exercise
from game.models import StoredPuzzle, pack_grid
from game.moves.marks import BLANK, Mark, grid_of, mask_of, numbers_in
from game.moves.move import Move
from game.moves.rules import State, apply
from solver.board.hints import Hint
from solver.engine import solve
from solver.engine.explanation import next_steps
from solver.engine.techniques import LADDER, TECHNIQUES
from solver.formats import to_link
from solver.language import listed
from solver.words.steps import nudge
from solver.workers.queue import SolverBusy
from tests import brute_force
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.board.marks import each, marks_in
from tests.solver.words.step_checks import check_frames
from tests.strategies import drawn

ROOMS = "AAAA BBBB CCCC DDDD"
PUZZLE = drawn(ROOMS, "1... .... .... ....")
ANSWER = drawn(ROOMS, "1234 2143 3412 4321").givens
"""It need only differ from a player's numbers in known places."""


def stored(puzzle, answer, difficulty="expert"):
    return StoredPuzzle(link=to_link(puzzle), solution=pack_grid(answer), difficulty=difficulty)


def written(grid):
    return {square: Mark(number) for square, number in enumerate(grid) if number}


def checked(grid):
    return check(stored(PUZZLE, ANSWER), written(drawn(ROOMS, grid).givens))


def hinted(grid):
    return hint_for(stored(PUZZLE, ANSWER), written(drawn(ROOMS, grid).givens))


@pytest.mark.parametrize(
    ("grid", "wrong", "empty"),
    [
        ("12.. .... .... ....", [], 14),
        ("1234 2143 3412 4321", [], 0),
        ("1234 2143 3412 4312", [14, 15], 0),
    ],
)
def test_check_counts_what_is_wrong_and_what_is_left(grid, wrong, empty):
    found = checked(grid)
    assert (found.wrong, found.empty) == (wrong, empty)


@pytest.mark.parametrize(
    ("grid", "summary"),
    [
        ("11.. .... .... ....", "It breaks a rule."),
        ("111. .... .... ....", "They break a rule."),
        ("13.. .... .... ....", "It breaks no rule yet, but is not the solution."),
        ("132. .... .... ....", "They break no rule yet, but are not the solution."),
        ("112. .... .... ....", "One breaks a rule. One breaks no rule yet, but is not the solution."),
        (
            "1112 .... .... 32.4",
            "2 of them break a rule. 4 of them break no rule yet, but are not the solution.",
        ),
    ],
)
def test_check_first_says_what_kinds_of_mistake_there_are(grid, summary):
    assert checked(grid).summary() == summary


def test_check_then_says_and_shows_where():
    found = checked("11.. .... ..2. ...4")
    assert found.where() == "Wrong: B1, C3 and D4."
    assert found.sentences() == [
        "A1 and B1 are both 1, and a room holds each number once.",
        "C3 and D4 break no rule yet, but are not the solution.",
    ]
    assert marks_in(PUZZLE, found.scene()) == (
        each("tint", "broken", range(4))
        | each("frame", "mistake", [1])
        | each("frame", "mistake perhaps", [10, 15])
    )
    assert checked("13.. .... .... ....").sentences() == ["B1 breaks no rule yet, but is not the solution."]


@pytest.mark.parametrize(
    ("grid", "more"),
    [("111. .... 22.. ..33", []), ("1111 .... .... ....", ["More broken rules are shaded on the board."])],
)
def test_check_tells_five_broken_rules_at_most(grid, more):
    told = checked(grid).sentences()
    assert (["are both" in sentence for sentence in told[:5]], told[5:]) == ([True] * 5, more)


@pytest.mark.parametrize(
    ("grid", "square", "text", "marks"),
    [
        (
            "14.. .... .... .33.",
            14,
            "B4 and C4 are both 3, and a room holds each number once. The one at C4 has to go.",
            each("tint", "broken", range(12, 16)) | each("frame", "mistake", [14]),
        ),
        (
            "1... .... .... .24.",
            13,
            "The 2 at B4 breaks no rule yet, but it is not the solution.",
            each("frame", "mistake perhaps", [13]),
        ),
    ],
    ids=["a broken rule comes first", "no rule is broken"],
)
def test_a_hint_points_at_a_mistake_and_erases_it(grid, square, text, marks):
    found = hinted(grid)
    (why,) = found.why
    assert (found.square, found.number) == (square, 0)
    assert {found.technique, found.where.technique, why.technique} == {"mistake"}
    assert found.where.text == "First, a mistake: look again at the shaded room at A4."
    assert marks_in(PUZZLE, found.where.scene) == each("tint", "broken", range(12, 16))
    assert (why.text, marks_in(PUZZLE, why.scene)) == (text, marks)


def positions():
    """Positions and their steps, until every technique has opened a hint."""
    for technique in PRACTISED:
        for index in range(40):
            found = exercise(technique, index)
            grid, answer = found.situation.grid, solve(found.puzzle).solution
            steps = next_steps(found.puzzle, grid, answer)
            if steps[0].technique == technique.key:
                yield found.puzzle, grid, answer, steps
                break


def test_a_hint_nudges_towards_one_step_and_tells_it_and_an_offline_one_tells_all_to_the_number():
    opened = []
    for puzzle, grid, answer, steps in positions():
        found, first = hint_for(stored(puzzle, answer), written(grid)), steps[0]
        opened.append(found.technique)
        assert (found.where.technique, found.where.text) == (first.technique, nudge(puzzle, first))
        assert {mark[2] for mark in marks_in(puzzle, found.where.scene)} >= set(first.squares)
        check_frames(puzzle, first, [frame.text for frame in found.why])
        struck = [(square, n) for square, mark in found.notes.items() for n in numbers_in(mark.struck)]
        placed = {(square, n) for square, mark in found.notes.items() for n in numbers_in(mark.places)}
        assert placed == {(square, number) for number, squares in first.places for square in squares}
        assert struck == list(first.remove if first.technique != "every ripple" else ())
        assert first.remove or ((found.square, found.number),) == first.place

        whole = Hint.of(puzzle, steps)
        assert (grid[whole.square], answer[whole.square], whole.notes) == (0, whole.number, {})
        assert TECHNIQUES[whole.technique] == max((TECHNIQUES[s.technique] for s in steps), key=LADDER.index)
        texts = [frame.text for frame in whole.why]
        for step in steps:
            check_frames(puzzle, step, [texts.pop(0) for _ in step.links or step.cases or [step]])
        assert texts == []
    assert opened == [technique.key for technique in PRACTISED]


def played(game, board, do, *squares, **fields):
    return apply(game.parsed, State(board), Move("s", 1, do, squares, **fields)).marks


def applied(game, marks, found):
    if found.notes:
        return played(game, marks, "mend-notes", marks=found.notes)
    return played(game, marks, "enter" if found.number else "erase", found.square, number=found.number)


@pytest.fixture
def stuck():
    """A game whose next hint is a removal, its numbers, and that hint."""
    found = exercise(TECHNIQUES["every ripple"], 0)
    game = stored(found.puzzle, solve(found.puzzle).solution)
    marks = written(found.situation.grid)
    return game, marks, hint_for(game, marks)


def test_a_removal_made_by_hand_is_not_told_again_whether_it_was_struck_or_left_out(stuck):
    game, numbers, first = stuck
    following = hint_for(game, applied(game, numbers, first))
    assert following.why != first.why
    struck = played(game, numbers, "fill-blanks")
    assert hint_for(game, struck).why == first.why
    for square, number in first.why[0].remove:
        struck = played(game, struck, "unnote", square, number=number)
    assert hint_for(game, struck).where == following.where


def test_a_hint_goes_on_from_place_marks_and_says_so(stuck):
    game, marks, first = stuck
    (number,) = {number for mark in first.notes.values() for number in numbers_in(mark.places)}
    by_hand = played(game, marks, "place", *first.notes, number=number)
    assert by_hand == applied(game, marks, first)
    places = listed(map(game.parsed.name, first.notes), "or")
    assert f"the {number} at {places} reach" in hint_for(game, by_hand).why[0].text


def test_complete_notes_count_though_nothing_was_struck():
    game = stored(drawn("AAA"), (1, 2, 3))
    notes = {0: Mark(0, mask_of([1, 2])), 1: Mark(0, mask_of([1, 2])), 2: Mark(0, mask_of([1, 2, 3]))}
    found = hint_for(game, notes)
    assert (found.technique, found.square, found.number) == ("only place", 2, 3)


@pytest.mark.parametrize("kind", ["one number", "a square a room", "wrong guesses"])
def test_partial_notes_change_nothing(stuck, kind):
    game, marks, first = stuck
    full = {
        square: mark.notes for square, mark in played(game, marks, "fill-blanks").items() if not mark.number
    }
    firsts = [next((s for s in room if s in full), None) for room in game.parsed.rooms]
    notes = {
        "one number": {s: Mark(0, mask & 4) for s, mask in full.items()},
        "a square a room": {s: Mark(0, full[s] & (2 | 1 << game.answer[s])) for s in firsts if s in full},
        "wrong guesses": {s: Mark(0, full[s] & ~(1 << game.answer[s])) for s in firsts if s in full},
    }[kind]
    assert hint_for(game, marks | notes).why == first.why
    assert check(game, marks | notes).left_out == []


@pytest.mark.parametrize(
    ("marks", "at_fault", "sentence", "why", "mended"),
    [
        (
            {1: Mark(0, 0b11000), 2: Mark(0, 0b11100), 3: Mark(0, 0b11100)},
            [1],
            "At B1, your notes leave out the number that belongs there.",
            "Your notes at B1 leave out 2, but nothing rules it out there.",
            Mark(0, 0b11100),
        ),
        (
            {2: Mark(places=0b100), 3: Mark(places=0b100)},
            [2, 3],
            "In the room at A1, the 2 is not in any square that you have marked for it.",
            "Your place marks for 2 leave out B1, but nothing rules it out there.",
            Mark(places=0b100),
        ),
    ],
    ids=["notes", "place marks"],
)
def test_a_true_number_that_is_left_out_is_reported_and_put_back(marks, at_fault, sentence, why, mended):
    game = stored(PUZZLE, ANSWER)
    with pseudo_language():
        found, hint = check(game, marks), hint_for(game, marks)
        assert untranslated(" ".join([*found.sentences(), hint.where.text, hint.why[0].text])) == []
    found, hint = check(game, marks), hint_for(game, marks)
    assert (found.wrong, found.sentences(), hint.why[0].text) == ([], [sentence], why)
    assert marks_in(PUZZLE, found.scene()) == each("frame", "mistake perhaps", at_fault)
    assert (hint.technique, applied(game, marks, hint)) == ("mistake", marks | {1: mended})


def test_a_note_that_is_taken_back_or_erased_leaves_nothing_behind():
    game = stored(PUZZLE, ANSWER)
    elsewhere = played(game, {}, "note", 5, 6, number=2)
    assert played(game, played(game, elsewhere, "note", 1, number=2), "unnote", 1, number=2) == elsewhere
    full = played(game, {}, "fill-blanks")
    assert played(game, played(game, full, "erase-notes", 1), "fill-blanks") == full


def scribbles(rng, puzzle, share):
    """Any marks at all, in about this share of the squares."""
    marks = {}
    for square in puzzle.squares:
        if not puzzle.givens[square] and rng.random() < share:
            size = len(puzzle.room_at(square))
            notes, places = (rng.getrandbits(size) * (rng.random() < odds) << 1 for odds in (0.9, 0.3))
            marks[square] = Mark(rng.randint(1, size) * (rng.random() < 0.1), notes, places=places)
    return {square: mark for square, mark in marks.items() if mark != BLANK}


@pytest.mark.parametrize("share", [0, 0.2, 1])
@pytest.mark.parametrize("technique", PRACTISED[3:], ids=lambda technique: technique.key)
def test_hints_finish_a_puzzle_from_any_marks_and_rest_only_on_what_can_be_seen(technique, share):
    puzzle = exercise(technique, 1).puzzle
    game, seen = stored(puzzle, solve(puzzle).solution), []
    marks = scribbles(Random(technique.key), puzzle, share)
    while (grid := grid_of(puzzle, marks)) != game.answer:
        assert marks not in seen
        seen.append(marks)
        found = hint_for(game, marks)
        if found.technique != "mistake":
            assert all(game.answer[s] != n for frame in found.why for s, n in frame.remove)
            if found.number:
                pencil = brute_force.Pencil(puzzle, grid)
                possible = pencil.copy().candidates
                for square, candidates in pencil.candidates.items():
                    candidates &= set(numbers_in(marks.get(square, BLANK).notes) or candidates)
                for room, number in product(puzzle.rooms, range(1, puzzle.biggest_room + 1)):
                    places = [s for s in room if not grid[s] and marks.get(s, BLANK).places >> number & 1]
                    places = [s for s in places if number in possible[s]]
                    for square in pencil.candidates.keys() - set(places) if places else ():
                        if all(brute_force.clash(puzzle, square, place, number) for place in places):
                            pencil.candidates[square].discard(number)
                pencil.candidates[found.square].add(found.number)
                assert pencil.is_single(found.square, found.number)
        marks = applied(game, marks, found)


@pytest.mark.parametrize("difficulty", ["expert", "beyond"])
def test_a_quick_hint_needs_no_worker_and_a_slow_one_does_whatever_the_grade(db, monkeypatch, difficulty):
    monkeypatch.setattr("solver.workers.queue.MOST_WAITING", 0)
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", 600)
    stuck = exercise(TECHNIQUES["chain"], 0)
    asked = stored(stuck.puzzle, solve(stuck.puzzle).solution, difficulty), written(stuck.situation.grid)
    assert hint_for(*asked).technique != "search"
    assert '"hints":[[{' in path_json(asked[0])
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", -1)
    with pytest.raises(SolverBusy):
        hint_for(*asked)
    with pytest.raises(SolverBusy):
        path_json(asked[0])


def test_a_hint_that_runs_out_of_time_falls_back_on_search(db, monkeypatch):
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", -1)
    monkeypatch.setattr("solver.workers.jobs._HINT_SECONDS", -1)
    stuck = exercise(TECHNIQUES["chain"], 0)
    answer = solve(stuck.puzzle).solution
    found = hint_for(stored(stuck.puzzle, answer, "expert"), written(stuck.situation.grid))
    assert (found.technique, found.notes[found.square].notes) == ("search", 1 << answer[found.square])


@pytest.mark.parametrize("difficulty", ["expert", "beyond"])
@pytest.mark.parametrize("near", [0, 4])
def test_of_equally_easy_numbers_a_hint_takes_the_nearest(db, near, difficulty):
    puzzle = drawn("ABB#C")
    assert hint_for(stored(puzzle, (1, 2, 1, 0, 1), difficulty), {}, near).square == near


@pytest.mark.parametrize(
    "grid", ["1111 .... .... ....", "13.. .... .... ....", "132. .... .... ....", "1112 .... .... 32.4"]
)
def test_all_that_is_said_of_mistakes_is_in_messages(grid):
    with pseudo_language():
        found, hint = checked(grid), hinted(grid)
        told = [found.summary(), found.where(), *found.sentences(), hint.where.text, hint.why[0].text]
    assert untranslated(" ".join(told)) == []
