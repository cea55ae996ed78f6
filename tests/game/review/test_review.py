import html
import json
import re

import pytest

from game.models import Game
from game.moves.marks import Mark
from game.review.moments import Kind, Moment, moments_of
from game.review.pace import chart_of
from game.review.scenarios import Scenario, easiest_number, walkthrough_of
from game.saving.transcript import transcript_of
from solver.engine.deadline import Deadline
from solver.engine.hindsight import Hindsight
from solver.engine.rules import possible_numbers
from tests.game.solves import Solve

pytestmark = pytest.mark.django_db


def review(solve, rest="", **asked):
    response = solve.client.get(f"{solve.address}review/{rest}", asked)
    assert response.status_code == 200
    return html.unescape(response.text)


def moments(solve):
    return moments_of(transcript_of(solve.finish()))


def go_wrong(solve, *, seconds=0, meanwhile=0):
    square = next(square for square in reversed(solve.empty) if solve.wrong_candidates(square))
    number = solve.wrong_candidates(square)[0]
    solve.write(square, number)
    solve.grid[square] = 0
    for _ in range(meanwhile):
        solve.reason(1)
    solve.wait(seconds)
    solve.write(square, 0)
    return square, number


@pytest.fixture
def unchecked(client):
    """Two pauses, a hint and a mistake."""
    solve = Solve(client, 6, "hard").reason(2)
    solve.wait(29)
    solve.reason(3).wait(39)
    solve.reason(3).wait(8)
    solve.ask_for_a_hint()
    solve.slip = go_wrong(solve.reason(3), seconds=10, meanwhile=2)
    return solve.reason()


@pytest.fixture
def eventful(unchecked):
    unchecked.finish()
    return unchecked


def test_only_its_player_sees_a_review_and_only_once_it_is_finished(client, stranger):
    solve = Solve(client)
    address = f"{solve.address}review/"
    assert client.get(address).url == client.get(f"{address}1/").url == solve.address
    assert address not in client.get(solve.address).text
    assert address in solve.reason().send("check").text
    assert address in client.get("/games/").text
    assert stranger.get(address).status_code == client.get(f"{address}1/").status_code == 404
    assert "Nothing stands out" in review(solve)


def test_the_longest_moment_of_each_kind_is_told(eventful):
    found = moments(eventful)
    assert [(m.kind, m.moves_before, m.duration_ms) for m in found] == [
        (Kind.PAUSE, 5, 40_000),
        (Kind.HINT, 8, 9000),
        (Kind.MISTAKE, 11, 13_000),
    ]
    page, (square, number) = review(eventful), eventful.slip
    assert "You went 40 seconds without" in page and "hint here, after 8 seconds" in page
    assert f"a {number} at {eventful.puzzle.name(square)}. The board was wrong for 13 seconds." in page
    assert "in 2 other squares" in page and page.count("Try this position again") == 3
    assert "Every ripple".lower() in page.split("evidently used")[1].lower()


def test_a_slip_is_no_mistake_and_a_slow_players_usual_wait_is_no_pause(client):
    solve = Solve(client)
    go_wrong(solve)
    while solve.empty:
        solve.wait(15 if len(solve.empty) == 9 else 9)
        solve.reason(1)
    assert moments(solve) == []


def test_a_pause_that_ends_in_a_wrong_number_and_the_hint_that_mends_it_are_one_moment(client):
    solve = Solve(client).reason(2)
    square = next(square for square in solve.empty if solve.wrong_candidates(square))
    solve.wait(179)
    solve.write(square, solve.wrong_candidates(square)[0])
    solve.ask_for_a_hint()
    solve.write(square)
    assert [moment.kind for moment in moments(solve.reason())] == [Kind.MISTAKE]
    page = review(solve)
    assert "After a pause of about 3 minutes" in page and "You took 1 hint on the way." in page


@pytest.mark.parametrize("seconds", [0, 20])
def test_a_wrong_number_after_a_hint_is_told_with_that_hint(client, seconds):
    solve = Solve(client).reason(8)
    solve.wait(30)
    solve.ask_for_a_hint()
    go_wrong(solve, seconds=seconds)
    assert [moment.kind for moment in moments(solve.reason())] == [Kind.MISTAKE]
    assert "You took a hint here, and then wrote" in review(solve)


def test_cards_go_to_the_hard_moments_and_not_to_one_square_rooms(client):
    solve, stuck_at = Solve(client, 8, "hard"), []
    assert solve.steps()[0].technique == "one-square room"
    solve.wait(300)
    solve.ask_for_a_hint()
    for _ in range(5):
        solve.reason(1).wait(200)
    solve.reason(when_stuck=lambda _: (stuck_at.append(len(solve.empty)), solve.wait(20)))
    transcript = transcript_of(solve.finish())
    told = [
        easiest_number(Scenario.at(transcript, each), Deadline()).technique for each in moments_of(transcript)
    ]
    assert "one-square room" not in told
    assert told.count("every ripple") == min(3, len(stuck_at))


def test_the_chart_climbs_to_the_top_with_a_band_for_each_moment(eventful):
    transcript = transcript_of(eventful.game)
    chart = chart_of(transcript, moments_of(transcript))
    assert chart.line.startswith("M0 100.0") and chart.line.endswith("H1000V0.0")
    band = chart.bands[0]
    assert (band.left, band.width) == (f"{34e5 / eventful.clock:.2f}%", f"{4e6 / eventful.clock:.2f}%")


def test_the_replay_leads_from_the_start_to_the_last_board(eventful):
    data = json.loads(re.search(r'id="replay-data".*?>(.*?)</script>', review(eventful))[1])
    grid = list(eventful.puzzle.givens)
    for _, changes in data["moves"]:
        for square, before, after in changes:
            assert grid[square] == before[0]
            grid[square] = after[0]
    assert grid == data["answer"] and data["moves"][-1][0] == eventful.clock


def test_a_game_with_no_times_has_a_replay_and_its_mistake_but_no_chart(unchecked):
    unchecked.finish(
        lambda game: (game.changes.update(action="", elapsed_ms=None), game.hints_taken.all().delete())
    )
    page = review(unchecked)
    assert (
        "replay-data" in page
        and 'class="pace"' not in page
        and "second" not in page.replace("second look", "")
    )
    assert [moment.kind for moment in moments(unchecked)] == [Kind.MISTAKE]
    assert "can’t tell when you took 1 hint." in page


def test_a_game_with_no_history_still_opens(unchecked):
    unchecked.finish(lambda game: game.changes.all().delete())
    assert "no moves to replay" in review(unchecked)


def test_what_was_to_be_seen_ends_in_a_true_number_in_an_empty_square(eventful):
    transcript = transcript_of(eventful.game)
    for moment in moments_of(transcript):
        scenario = Scenario.at(transcript, moment)
        told = walkthrough_of(scenario, Deadline()).frames
        ((square, number),) = told[-1].place
        assert not scenario.grid[square] and transcript.answer[square] == number
        assert not told[0].place


def test_a_step_against_a_wrong_number_does_rule_it_out(client):
    solve, kinds = Solve(client, 6, "hard"), set()
    board = Hindsight(solve.puzzle, Deadline())
    while solve.empty:
        board.look_at(solve.grid)
        for square in solve.empty[:4]:
            for number in solve.wrong_candidates(square)[:1]:
                if step := board.step_against(square, number):
                    grid = list(solve.grid)
                    for where, placed in step.place:
                        grid[where] = placed
                    assert (square, number) in step.remove or number not in possible_numbers(
                        solve.puzzle, grid
                    )[square]
                    kinds.add(bool(step.place))
        solve.reason(1)
    assert kinds == {True, False}


def test_another_try_is_judged_and_changes_nothing(eventful):
    before, puzzle = Game.objects.values().get(), eventful.puzzle
    transcript = transcript_of(eventful.game)
    ((square, number),) = transcript.moves[5].written.items()
    (filled,), name = transcript.moves[0].written, puzzle.name(square)
    assert "Choose a square first" in review(eventful, "1/", square="Z99", number=1)
    assert "already filled" in review(eventful, "1/", square=puzzle.name(filled), number=1)
    wrong = review(eventful, "1/", square=name, number=number % puzzle.biggest_room + 1)
    assert 'class="task wrong"' in wrong and "has-scene" in wrong
    right = review(eventful, "1/", square=name.lower(), number=number)
    assert f"Yes, {name} is {number}." in right and f'data-place="{square}:{number} "' in right
    assert "Show me" in review(eventful, "1/", nudge=1)
    assert f'data-place="{square}:' in review(eventful, "1/", show=1)
    assert Game.objects.values().get() == before


def test_a_right_number_is_shown_even_if_an_easier_one_is_explained(eventful):
    puzzle, answer = eventful.puzzle, eventful.answer
    tries = {
        square: review(eventful, "1/", square=puzzle.name(square), number=answer[square])
        for square in puzzle.squares
    }
    elsewhere = {square: page for square, page in tries.items() if "The easiest number that" in page}
    assert elsewhere
    for square, page in elsewhere.items():
        assert page.split('data-place="')[1].startswith(f"{square}:{answer[square]} ")


def test_slow_work_goes_to_the_worker_and_running_out_of_time_is_owned_up_to(eventful, monkeypatch):
    quick = review(eventful)
    monkeypatch.setattr("solver.workers.jobs.QUICK_TRY", -1)
    assert review(eventful).split("<main")[1] == quick.split("<main")[1]
    monkeypatch.setattr("game.review.views._SECONDS", -1)
    page = review(eventful)
    assert page.count("ran out of time") == 4 and "replay-data" in page
    assert "ran out of time" in review(eventful, "1/", show=1)


def test_the_easiest_way_on_does_not_trust_notes_with_a_mistake(client):
    solve = Solve(client, 6, "hard")
    while len(solve.steps()) == 1:
        solve.reason(1)
    marks = {s: Mark(n) for s, n in enumerate(solve.grid) if n and not solve.puzzle.givens[s]}
    square = next(square for square in solve.empty if len(solve.wrong_candidates(square)) == 1)
    misled = marks | {square: Mark(0, 1 << solve.wrong_candidates(square)[0], 1 << solve.answer[square])}
    moment = Moment(Kind.PAUSE, 0, 0, 0, 0, square)
    told = [
        easiest_number(Scenario(solve.puzzle, solve.answer, m, moment), Deadline()) for m in (marks, misled)
    ]
    assert told[0] == told[1]
