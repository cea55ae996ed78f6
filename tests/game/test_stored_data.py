"""Data stored by an earlier release opens whole. Add a file for each new schema, and never edit one."""

import json
from datetime import date
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from game.daily import schedule
from game.models import StoredPuzzle
from game.players import identity
from game.stock import inventory
from game.stock.inventory import Count
from tests.game.tabs import Tab

RELEASES = sorted(Path(__file__).with_name("stored_data").glob("*.json"))
ADDED_SINCE_RELEASE_2 = {"place_marks": {}, "effort": None, "together": False, "nickname": ""}


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request, transactional_db, client):
    """Takes the database back to a release's schema, fills it, and migrates it to today's."""
    release = json.loads(request.param.read_text())
    state = MigrationExecutor(connection).migrate([("game", release["migration"])])
    models = [state.apps.get_model("game", name) for name in release["rows"]]
    for model, rows in zip(models, release["rows"].values(), strict=True):
        for row in rows:
            values = {name: model._meta.get_field(name).to_python(value) for name, value in row.items()}
            model(**values).save_base(raw=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    call_command("migrate", verbosity=0)
    client.cookies[identity.COOKIE] = release["cookie"]
    return release


def own_games(release):
    return [
        game for game in release["rows"]["Game"] if game["player_id"] == release["rows"]["Player"][0]["id"]
    ]


def test_every_game_opens_with_all_that_it_held(release, client):
    download = client.get("/games/download/").json()
    for game in download["games"]:
        for part, blank in ADDED_SINCE_RELEASE_2.items():
            assert part in release["download"]["games"][0] or game.pop(part) == blank
    assert {part: download[part] for part in release["download"]} == release["download"]
    addresses = [f"/play/{game['key']}/" for game in own_games(release)]
    addresses += [f"/puzzle/{puzzle['slug']}/" for puzzle in release["rows"]["StoredPuzzle"]]
    addresses += [f"/play/{game['key']}/review/" for game in own_games(release) if game.get("finished")]
    assert {client.get(address).status_code for address in [*addresses, "/games/"]} == {200}


def test_history_checkpoint_and_senders_still_work(release, client):
    for move, expected in release["moves_and_games_after"]:
        Tab(client, f"/play/{release['rows']['Game'][0]['key']}/").post([move])
        game = client.get("/games/download/").json()["games"][0]
        assert {part: game[part] for part in expected} == expected


def test_a_days_puzzle_stays_the_same(release, stranger, open_tab):
    (daily,) = release["rows"]["Daily"]
    assert open_tab(f"/daily/{daily['day']}/", client=stranger).game.puzzle_id == daily["puzzle_id"]


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True, ids=lambda path: path.stem)
def test_an_upgraded_site_deals_the_new_stock_first_and_keeps_the_old(release, stranger, open_tab):
    old = list(StoredPuzzle.objects.stock().order_by("id"))
    shelf = old[0].shelf
    assert inventory.counts()[shelf] == Count(0, 0)
    inventory.load_starter_stock()
    assert inventory.counts()[shelf] == Count(5, 5)
    new = list(StoredPuzzle.objects.on_shelf(shelf).order_by("id"))[len(old) :]

    assert set(inventory.pick(shelf, 5, Random(0))) == set(new)
    assert set(inventory.pick(shelf, 6, Random(0))) > set(new)
    choice = release["rows"]["Player"][0]["last_choice"]
    assert [open_tab("/play/", choice, client=stranger).game.puzzle for _ in new + old] == new + old
    # Even when an old puzzle is the only one that nobody has met.
    StoredPuzzle.objects.update(handed_out=True)
    StoredPuzzle.objects.filter(pk=old[0].pk).update(handed_out=False)
    assert schedule.puzzle_for(date(2026, 3, 9)) not in old
    assert "6×6 easy" in stranger.get(old[0].get_absolute_url()).text


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda path: path.stem)
def test_progress_and_the_times_of_moves_and_hints_are_kept(release, client):
    progress = client.get("/games/download/").json()["progress"]
    assert {technique: skill["attempts"] for technique, skill in progress.items()} == release["attempts"]
    (finished,) = (game for game in own_games(release) if game["finished"] and not game.get("is_shared"))
    review = client.get(f"/play/{finished['key']}/review/").text
    assert 'class="pace"' in review and "You took a hint here, after 40 seconds" in review


@pytest.mark.parametrize("release", RELEASES[2:], indirect=True, ids=lambda path: path.stem)
def test_keys_parties_classes_and_what_was_made_are_kept(release, client, stranger):
    rows, (unfinished, *_, daily) = release["rows"], own_games(release)
    pages = {"Draft": "/set/{key}/", "Publication": "/made/{key}/", "PuzzleSet": "/sets/{key}/"}
    addresses = [page.format(**row) for model, page in pages.items() for row in rows[model]]
    assert {client.get(address).status_code for address in addresses} == {200}
    assert client.get(f"{addresses[-1]}results.csv").text == release["results"]
    assert "三角</bdi></b> ·" in client.get(f"/play/{daily['key']}/review/").text
    assert client.get(f"/play/{rows['GameAlias'][0]['key']}/").url == f"/play/{daily['key']}/"

    stranger.cookies[identity.COOKIE] = release["friends_cookie"]
    friend = Tab(stranger, stranger.get(f"/join/{rows['Party'][0]['token']}/").url, "friend")
    assert friend.entries
    friend.play("clear")
    assert Tab(client, f"/play/{unfinished['key']}/").entries == {}

    client.cookies.clear()
    client.post("/key/use/", {"key": release["key"]})
    assert client.get(f"/play/{unfinished['key']}/").status_code == 200
