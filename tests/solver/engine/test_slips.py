import pickle
from dataclasses import replace
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import given, settings

from solver.engine import Puzzle, Verdict, slips, solve
from solver.engine.cuts import halves, is_connected
from solver.engine.deadline import Deadline
from solver.engine.explanation import analyse
from solver.engine.leads import Lead, find_leads
from solver.engine.mends import Mend, Slip, possible_mends
from solver.engine.odds import Odds
from solver.engine.puzzle import neighbours
from tests import miscopying
from tests.brute_force import count_solutions
from tests.own_puzzles import starter_puzzles
from tests.strategies import drawn, small_puzzles
from tests.variants import examples

AMPLE = 600


def suspects_of(puzzle):
    return analyse(puzzle, AMPLE, with_steps=False, with_suspects=True).suspects


def numbers_that_would_do(puzzle, square):
    def with_number(number):
        return puzzle.with_givens([number if s == square else n for s, n in enumerate(puzzle.givens)])

    return [n for n in range(1, len(puzzle.room_at(square)) + 1) if count_solutions(with_number(n)) == 1]


def walls_of(puzzle):
    pairs = ((a, b) for a in puzzle.squares for b in neighbours(a, puzzle.width, puzzle.height) if a < b)
    return {(a, b) for a, b in pairs if puzzle.room_of[a] != puzzle.room_of[b]}


def noticeable(book, slip):
    rng = Random(0)
    copies = (slip(book, rng) for _ in range(100))
    return next(copy for copy in copies if solve(copy.puzzle, AMPLE).verdict is not Verdict.UNIQUE)


@examples(60)
@given(small_puzzles())
def test_every_suspect_is_one_slip_from_a_puzzle_with_one_solution(puzzle):
    suspects = suspects_of(puzzle)
    assert len({frozenset(suspect.squares) for suspect in suspects}) == len(suspects) <= 5
    assert pickle.loads(pickle.dumps(suspects)) == suspects
    for suspect in suspects:
        assert 1 <= len(suspect.squares) <= 6
        if mended := suspect.mended:
            assert suspect.kind is not Slip.MISSING_GIVEN
            may_be_empty = suspect.kind in (Slip.WRONG_GIVEN, Slip.EXTRA_GIVEN) and (
                count_solutions(miscopying.renumbered(puzzle, {suspect.squares[0]: 0}).puzzle) == 1
            )
            assert suspect.asks_number_at == (suspect.squares[0] if may_be_empty else None)
            assert count_solutions(mended) == 1
            labels = [room if room >= 0 else None for room in mended.room_of]
            assert mended == Puzzle.from_labels(puzzle.width, puzzle.height, labels, mended.givens)
            assert list(suspect.walls) == sorted(walls_of(puzzle) ^ walls_of(mended))
            changed = {s for s in puzzle.squares if puzzle.givens[s] != mended.givens[s]}
            assert changed == (set() if suspect.walls else set(suspect.squares))
        else:
            assert (suspect.squares, suspect.walls) == ((suspect.asks_number_at,), ())
        if suspect.kind in (Slip.WRONG_GIVEN, Slip.MISSING_GIVEN):
            numbers = numbers_that_would_do(puzzle, suspect.squares[0])
            assert numbers
            assert bool(suspect.mended) == (suspect.kind is Slip.WRONG_GIVEN and len(numbers) == 1)


@pytest.mark.parametrize("slip", miscopying.SLIPS)
@pytest.mark.parametrize("difficulty", ["easy", "expert"])
def test_each_kind_of_slip_is_found(slip, difficulty):
    # With few givens, too many mends look alike.
    book = min(starter_puzzles(difficulty, sizes=(7,)), key=lambda puzzle: puzzle.givens.count(0))
    copy = noticeable(book, slip)
    assert any(miscopying.leads_back(book, copy, suspect) for suspect in suspects_of(copy.puzzle)[:3])


@settings(max_examples=30)
@given(small_puzzles())
def test_the_leads_rule_out_no_mend_that_works(puzzle):
    result, never = solve(puzzle, AMPLE), Deadline()
    if result.verdict is not Verdict.UNIQUE:
        anywhere = Lead(frozenset(puzzle.squares), frozenset(puzzle.room_of))
        followed = set(possible_mends(puzzle, find_leads(puzzle, result, never), never))
        for mend in set(possible_mends(puzzle, [anywhere], never)) - followed:
            assert all(solve(each, AMPLE).verdict is not Verdict.UNIQUE for each in mend.outcomes(puzzle))


@pytest.mark.parametrize("rooms", ["A", "AAAA", "AAA AAA AAA", "AAA ABA AAA", "AAAA BAAB BABB"])
def test_a_room_is_halved_in_every_way_once(rooms):
    puzzle = drawn(rooms)
    room = frozenset(puzzle.rooms[0])
    parts = (frozenset(part) for size in range(len(room)) for part in combinations(room, size))
    expected = [part for part in parts if is_connected(puzzle, part) and is_connected(puzzle, room - part)]
    found = [side for half in halves(puzzle, room, Deadline()) for side in (half, room - half)]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_a_given_that_completes_a_pattern_is_likelier_even_if_the_pattern_has_a_flaw():
    for givens in "1...2 3.... ..... ..... 4...5", "1...2 3.... .1.1. ..... 4.1.5":
        odds = Odds(drawn("AAAAA BBBBB CCCCC DDDDD EEEEE", givens))
        assert odds.of(Mend(Slip.MISSING_GIVEN, (19,))) > odds.of(Mend(Slip.MISSING_GIVEN, (18,)))


def test_there_are_no_suspects_unless_asked_for_and_one_slip_would_explain_it():
    book = starter_puzzles("easy", sizes=(7,))[0]
    assert analyse(noticeable(book, miscopying.wrong_given).puzzle, AMPLE).suspects == ()
    assert suspects_of(book) == ()
    assert suspects_of(drawn("AAABBB######CCCDDD", "11..........11....")) == ()


def test_an_unfinished_drawing_is_not_searched_for_slips(monkeypatch):
    monkeypatch.setattr(slips, "possible_mends", None)
    assert suspects_of(Puzzle.from_labels(6, 5, [0] * 30)) == ()


def test_running_out_of_time_keeps_the_verdict_whole_and_the_suspects_found_so_far():
    puzzle = noticeable(starter_puzzles("easy", sizes=(7,))[0], miscopying.missing_given).puzzle
    ticks = count()
    whole = analyse(puzzle, 10**9, with_suspects=True, clock=ticks.__next__)
    hurried = analyse(puzzle, next(ticks) - 5, with_suspects=True, clock=count().__next__)
    assert whole.is_complete and hurried.result.complete and hurried.suspects
    assert hurried == replace(whole, suspects=hurried.suspects, has_all_suspects=False)
    assert not hurried.is_complete
