import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from game.guide.diagrams import EXAMPLE
from game.models import Attempt, Draft, Player
from game.setting import searching
from game.setting.drawings import drawing_in
from solver.workers import long_jobs
from tests import brute_force
from tests.game.my_data.keys import join
from tests.game.setting.benches import Bench, attribute, drawing_of
from tests.game.tabs import Tab


@pytest.fixture
def bench(client, db, monkeypatch):
    monkeypatch.setattr(
        long_jobs, "in_worker", lambda work, part: work(part)
    )  # So that its times can be set.
    return Bench(client)


@pytest.mark.parametrize(
    ("parts", "state", "words"),
    [
        ({}, "open", "no rooms yet"),
        ({"rooms": [[0], [1, 2]]}, "open", "3 blue numbers are forced"),
        ({"rooms": [[0], [1], [20, 21]]}, "impossible", "The rooms at A1 and B1"),
        ({"rooms": [[0]], "added_rooms": [[1]]}, "impossible", "as it stands"),
        (drawing_of(EXAMPLE) | {"givens": {}}, "open", "More than one solution"),
        (drawing_of(EXAMPLE), "sound", "Effort"),
    ],
)
def test_a_stroke_is_answered_with_what_is_certain(bench, parts, state, words):
    bench.draw(**parts)
    reply = bench.look()
    assert (attribute(reply, "state"), words in reply.text) == (state, True)


@pytest.mark.parametrize(
    "parts",
    [
        {"width": 99},
        {"rooms": [[0, 2]]},
        {"rooms": [[0], [0, 1]]},
        {"rooms": [[]]},
        {"givens": {64: 1}},
        {"holes": [0], "marked": [0]},
    ],
)
def test_a_drawing_that_no_page_would_send_is_refused(bench, parts):
    assert [reply.status_code for reply in (bench.draw(**parts), bench.look(), bench.finish())] == [400] * 3


def test_finishing_changes_nothing_of_the_setters_however_many_slices_it_takes(bench, monkeypatch):
    monkeypatch.setattr(searching, "_SLICE_SECONDS", 0.01)
    mine = {
        "width": 6,
        "height": 6,
        "rooms": [[7, 8, 9, 14]],
        "givens": {"35": 3},
        "marked": [0, 3, 11, 18, 21, 26, 30],
    }
    bench.draw(**mine, added_rooms=[[0], [1]])
    made = attribute(bench.finish(givens="mine"), "made")
    found = json.loads(made)
    assert found | {"marked": sorted(found["marked"])} == found | mine
    assert sorted(map(int, found["added_givens"])) == mine["marked"]
    assert brute_force.count_solutions(drawing_in(made).as_it_stands.drawn) == 1


def test_a_search_that_runs_out_of_time_says_only_that(bench, monkeypatch):
    monkeypatch.setattr(searching, "MOST_SECONDS", 1e-9)
    monkeypatch.setattr(searching, "_SLICE_SECONDS", 0)
    bench.draw(width=9, height=9)
    assert "Time ran out. Your wishes may still be possible." in bench.finish(givens="no-givens").text


def test_a_draft_is_on_all_its_players_devices_and_nobody_elses(bench, stranger):
    bench.draw(rooms=[[0, 1]])
    address = f"/set/{bench.key}/"
    assert stranger.get(address).status_code == 404
    stranger.post(f"{address}remove/")
    join(stranger, bench.client)
    assert address in stranger.get("/set/").text
    assert Bench(stranger, address).drawing["rooms"] == [[0, 1]]
    stranger.post(f"{address}remove/")
    assert not Draft.objects.exists()


def test_two_pages_on_one_draft_both_keep_their_work_and_a_late_save_changes_nothing(bench):
    bench.draw(rooms=[[0, 1]])
    late, other = bench.last_save, Bench(bench.client, f"/set/{bench.key}/")
    bench.draw(rooms=[[0, 1, 2]])
    other.draw(rooms=[[8, 9]]), other.draw(rooms=[[8, 9, 10]])
    bench.client.post(*late)
    kept = {draft.key: draft.drawing["rooms"] for draft in Draft.objects.all()}
    assert kept == {bench.key: [[0, 1, 2]], other.key: [[8, 9, 10]]}


def test_a_setter_with_no_game_is_never_pruned(bench):
    bench.draw(rooms=[[0, 1]])
    Player.objects.update(created=timezone.now() - timedelta(days=500))
    call_command("prune")
    assert Draft.objects.exists()


def test_a_test_play_leaves_no_mark_on_the_record(bench, client):
    assert bench.try_out().status_code == 400
    bench.draw(**drawing_of(EXAMPLE))
    tab = Tab(client, bench.try_out().url)
    tab.post(endpoint="hint")
    assert f'href="/set/{bench.key}/"' in tab.solve(ms=9000).text
    assert not any(tab.address in client.get(page).text for page in ("/", "/games/", "/play/"))
    download = client.get("/games/download/").json()
    assert (download["games"], download["progress"], Attempt.objects.count()) == ([], {}, 0)
