from collections import Counter

import pytest

from game.models import Change
from game.moves.marks import Mark
from game.review import evidence
from game.review.evidence import evidence_in
from game.saving import hints_taken, transcript
from game.saving.transcript import transcript_of
from solver.engine.techniques import LADDER, TECHNIQUES
from tests.game.solves import Solve

pytestmark = pytest.mark.django_db
SINGLES = {"one-square room", "single square", "only place"}


def used(game):
    return {each.square: each.technique for each in evidence_in(game) if each.is_right}


def beyond_singles(game):
    return {square: technique for square, technique in used(game).items() if technique not in SINGLES}


def test_a_solver_who_follows_the_engine_is_credited_with_its_techniques(client):
    solve, needed = Solve(client, 10, "expert"), {}

    def note(steps):
        needed[steps[-1].place[0][0]] = max((TECHNIQUES[s.technique] for s in steps), key=LADDER.index).key

    game = solve.reason(when_stuck=note).finish()
    claimed = beyond_singles(game)
    assert claimed.items() <= needed.items()
    assert len(set(claimed.values())) > 1 and len(claimed) > len(needed) / 2
    assert set(used(game).values()) > SINGLES
    moves = [each.moves_before for each in evidence_in(game)]
    assert moves == sorted(moves)


def test_the_last_square_of_a_room_shows_no_technique(client):
    solve = Solve(client).reason()
    game, last = solve.finish(), {}
    for move in transcript_of(game).moves:
        last |= {solve.puzzle.room_at(square): square for square in move.squares}
    assert not {square for room, square in last.items() if len(room) > 1} & set(used(game))


@pytest.mark.parametrize("takes_back", ["erase", "undo"])
def test_a_guesser_earns_only_singles_even_for_the_lucky_guesses(client, takes_back):
    solve, guessed = Solve(client, 6, "hard"), []

    def guess_once(steps):
        if not guessed:
            guessed.append(square := steps[-1].place[0][0])
            solve.write(square, solve.wrong_candidates(square)[0])
            solve.move(takes_back, [square])

    game = solve.reason(when_stuck=guess_once).finish()
    assert used(game) and not beyond_singles(game)


def test_nothing_is_earned_beside_a_wrong_number_or_at_the_second_try(client):
    solve = Solve(client).reason(3)
    slip = next(square for square in reversed(solve.empty) if solve.wrong_candidates(square))
    solve.write(slip, solve.wrong_candidates(slip)[0])
    solve.grid[slip], before = 0, set(solve.empty)
    beside = before - set(solve.reason(8).empty)
    solve.write(slip, 0)
    claimed = used(solve.reason().finish())
    assert claimed and not set(claimed) & {slip, *beside}


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_hint_is_dated_and_counts_against_its_technique(client, is_offline):
    solve, taken = Solve(client, 6, "hard"), []

    def take_a_hint(steps):
        solve.wait(7)
        taken.append(
            (len([s for s in solve.puzzle.squares if solve.grid[s] != solve.puzzle.givens[s]]), solve.clock)
        )
        if is_offline:
            solve.move("hinted", hint=[steps[0].technique, "{} {} 0".format(*steps[-1].place[0])])
        else:
            solve.ask_for_a_hint()
            solve.ask_for_a_hint()

    game = solve.reason(when_stuck=take_a_hint).finish()
    assert [(hint.moves_before, hint.elapsed_ms) for hint in transcript_of(game).hints] == taken
    assert [each.technique for each in evidence_in(game) if not each.is_right] == ["every ripple"] * len(
        taken
    )
    assert used(game) and not beyond_singles(game)


def test_a_hint_that_is_not_yet_followed_takes_away_its_whole_room(client):
    credited = [each.square for each in evidence_in(Solve(client).reason().finish())]
    solve = Solve(type(client)())
    square, other = next(
        (square, other)
        for square in credited[2:]
        for other in solve.puzzle.room_at(square)
        if other != square and other in solve.empty and other not in credited
    )
    solve.move("hinted", hint=["single square", f"{other} {solve.answer[other]} 0"])
    left = [each.square for each in evidence_in(solve.reason().finish()) if each.is_right]
    assert left and square not in left


def test_hints_past_the_cap_are_only_counted(client, monkeypatch):
    monkeypatch.setattr(hints_taken, "MOST_HINTS_DATED", 2)
    solve = Solve(client)
    for signature in "3 1 0", "nonsense", "5 1 0":
        solve.move("hinted", hint=["only place", signature])
    found = transcript_of(solve.reason().finish())
    assert [hint.square for hint in found.hints] == [3, None]
    assert found.undated_hints == Counter({"only place": 1})


@pytest.mark.parametrize(("difficulty", "way"), [("easy", 1), ("hard", 1), ("hard", -1)])
def test_copying_the_solution_earns_nothing(client, difficulty, way):
    solve = Solve(client, 8, difficulty)
    for square in solve.empty[::way]:
        solve.write(square)
    assert evidence_in(solve.finish()) == []


def test_a_hint_of_unknown_moment_takes_away_all_that_it_might_have_given(client):
    game = Solve(client, 6, "hard").reason().finish()
    unaided, harder = used(game), beyond_singles(game)
    for technique, left in ("mistake", unaided), ("only place", harder), ("every ripple", {}):
        game.hints = {technique: 1}
        assert used(game) == left
    assert harder and evidence_in(game) == [evidence.Evidence("every ripple", False)]


def test_release_1_earns_only_singles_and_its_undone_changes_are_left_out(client):
    def as_release_1(game):
        square = next(iter(game.squares))
        game.changes.update(action="", elapsed_ms=None)
        undone = {square: [game.squares[square], [0, 0, 0]]}
        Change.objects.create(game=game, position=game.version + 1, squares=undone, stack="undone")

    game = Solve(client, 6, "hard").reason().finish(as_release_1)
    count = game.version
    found = transcript_of(game)
    assert (len(found.moves), found.start, found.is_timed) == (count, {}, False)
    assert used(game) and not beyond_singles(game)


def test_imported_numbers_are_the_start_and_earn_nothing(client):
    solve = Solve(client)
    loaded = {square: Mark(solve.answer[square]) for square in solve.empty[:5]}
    solve.move("load", marks=loaded)
    for square in loaded:
        solve.grid[square] = solve.answer[square]
    game = solve.reason().finish()
    assert transcript_of(game).start == loaded
    assert used(game) and not set(used(game)) & set(loaded)


def test_a_history_with_no_beginning_earns_nothing(client, monkeypatch):
    game = Solve(client).reason().finish(lambda game: game.changes.filter(position__lte=4).delete())
    assert len(transcript_of(game).start) == 4 and not used(game)
    monkeypatch.setattr(transcript, "MOST_SQUARES", 6)
    assert len(transcript_of(Solve(client).reason().finish()).moves) == 6


def test_nothing_is_said_once_time_is_up(client, monkeypatch):
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", -1)
    monkeypatch.setattr(evidence, "_SECONDS", -1)
    assert evidence_in(Solve(client).reason().finish()) == []


def test_a_game_that_needs_the_busy_worker_is_credited_on_a_later_visit(client, monkeypatch):
    game = Solve(client).reason().finish()
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", -1)
    with monkeypatch.context() as busy:
        busy.setattr("solver.workers.queue.MOST_WAITING", 0)
        assert client.get("/games/").status_code == 200
    assert not game.player.attempts.exists()
    client.get("/games/")
    assert game.player.attempts.exists()
