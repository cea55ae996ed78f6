"""Work that outlasts a restore, a prune, a second device and a lost cookie."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command

from game.models import Daily, Game, Player, StoredPuzzle
from game.players import identity
from game.players.streaks import streak_of
from game.stock import inventory
from solver.engine.techniques import Difficulty
from solver.generator.shelves import Shelf
from tests.game.conftest import made
from tests.game.my_data.keys import key_on
from tests.game.saving.devices import Browser, Tab, World, back_up


def streak(world):
    return streak_of(Player.objects.get(), world.day)


def write(tab, places, number=1):
    for place in places:
        tab.play("enter", place, number)


@pytest.mark.parametrize("is_offline_first", [False, True])
def test_a_daily_begun_on_two_devices_is_one_game(world, is_offline_first):
    phone = Tab(Browser(world, begins_offline=True))
    write(phone, range(6, 9), 2)
    if is_offline_first:
        phone.sync()
    laptop = Tab(Browser(world))
    write(laptop, range(6)), laptop.sync(), phone.sync(), laptop.sync()
    assert len(world.numbers()) == len(phone.call("marks")) == len(laptop.call("marks")) == 9
    assert phone.browser.client.get(phone.address, follow=True).context["game"] == world.game


@pytest.mark.parametrize("is_spoilt_first", [False, True])
def test_a_solve_stands_whatever_another_device_writes_after_it(world, is_spoilt_first):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.solve()
    laptop.play("enter", 0, world.stored.answer[world.free[0]] % 3 + 1)
    for tab in [laptop, phone, laptop] if is_spoilt_first else [phone, laptop]:
        tab.sync()
    assert (streak(world), world.numbers()[0]) == (1, world.stored.answer[world.free[0]])
    assert [tab.call("wasTooLate") for tab in (phone, laptop)] == [False, not is_spoilt_first]


@pytest.mark.parametrize("backup_is_from_before", ["the puzzle", "the player", "the game", "the moves"])
def test_a_solve_outlasts_a_restore(new_world, settings, backup_is_from_before):
    backups = {"the player": back_up()}
    world = new_world()
    phone = Browser(world, begins_offline=True)
    backups["the game"] = back_up()
    (tab := Tab(phone)).sync()
    backups["the moves"] = back_up()
    for place in range(5):
        tab.play("enter", place, world.stored.answer[world.free[place]])
    tab.make({"do": "hinted", "hint": ["only place", "1"], "clock": 9000}), tab.sync()
    tab.solve()
    backups.get(backup_is_from_before, backups["the player"])()
    if backup_is_from_before == "the puzzle":
        StoredPuzzle.objects.all().delete()
    settings.SECRET_KEY = "another"
    assert Tab(phone, from_the_cache=True).sync()["isFinished"]
    game = Game.objects.get()
    assert (streak(world), game.hints, game.elapsed_ms) == (1, {"only place": 1}, 9000)
    assert phone.client.get(f"{tab.address}review/").status_code == 200


def test_what_a_device_saw_saved_comes_back_beside_what_was_written_since_the_restore(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    write(phone, [0, 1]), phone.sync()
    restore = back_up()
    phone.play("erase", 0), write(phone, [2]), phone.play("checkpoint"), write(phone, [3]), phone.sync()
    restore()
    write(laptop, range(4, 10), 2), laptop.sync()
    for tab in Tab(phone.browser), phone, laptop:
        tab.sync()
    assert sorted(world.numbers()) == list(range(1, 10))
    assert str(world.free[2]) in world.game.checkpoint and str(world.free[3]) not in world.game.checkpoint


def test_a_finish_by_check_that_a_restore_lost_comes_back(world):
    tab = Tab(Browser(world))
    restore = back_up()
    tab.solve()
    request = tab.request() | {"moves": json.dumps(tab.waiting[:-1])}
    tab.browser.client.post(f"{tab.address}check/", request), tab.sync()
    restore()
    assert (streak(world), Tab(tab.browser).sync()["isFinished"], streak(world)) == (0, True, 1)


@pytest.mark.parametrize("is_other_solved", [False, True])
def test_a_day_that_got_another_puzzle_in_a_restore_keeps_both_games(world, is_other_solved):
    (phone := Tab(Browser(world, begins_offline=True))).solve()
    other = made(Shelf(6, 6, 5, Difficulty.EASY), 1)
    inventory.store(other.puzzle, other.solution, other.grade)
    Daily.objects.update(puzzle=StoredPuzzle.objects.latest("id"))
    Browser(world)
    Game.objects.update(finished=World.now() if is_other_solved else None)
    phone.sync()
    assert (Game.objects.count(), Game.objects.exclude(day=None).count(), streak(world)) == (2, 1, 1)
    assert phone.browser.client.get("/").status_code == 200


def test_moves_for_a_game_and_a_player_that_were_pruned_arrive(world):
    write(tab := Tab(Browser(world)), [0, 1])
    World.ms += timedelta(days=31) // timedelta(milliseconds=1)
    call_command("prune")
    assert not Player.objects.exists()
    tab.sync()
    assert (len(Game.objects.get().squares), Game.objects.get().started_on_the_day) == (2, True)


@pytest.mark.parametrize(("days", "is_kept"), [(399, True), (401, False)])
def test_an_empty_game_with_no_ticket_is_kept_for_as_long_as_a_cookie(world, days, is_kept):
    Browser(world)
    Game.objects.update(predates_tickets=True)
    World.ms += timedelta(days=days) // timedelta(milliseconds=1)
    call_command("prune")
    assert Game.objects.exists() == Player.objects.exists() == is_kept


@pytest.mark.parametrize("address", ["/games/delete/", "remove/"])
@pytest.mark.parametrize("begins_offline", [False, True])
def test_only_deleting_drops_moves_and_no_device_brings_the_game_back(world, address, begins_offline):
    laptop, phone = Tab(Browser(world)), Tab(Browser(world, begins_offline=begins_offline))
    write(phone, [0]), phone.sync(), write(phone, [1])
    laptop.browser.client.post(address if address.startswith("/") else laptop.address + address)
    phone.sync()
    assert (phone.waiting, Game.objects.count()) == ([], 0)


@pytest.mark.parametrize("begins_offline", [False, True])
@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_moves_in_a_browser_with_no_cookie_wait_for_the_key(world, begins_offline, plays_meanwhile):
    tab = Tab(Browser(world, begins_offline=begins_offline))
    key, client = key_on(tab.browser.client), tab.browser.client
    write(tab, [0, 1])
    del client.cookies[identity.COOKIE]
    if plays_meanwhile:
        client.post("/daily/")
    assert not tab.sync() and len(tab.waiting) >= 2
    client.post("/key/use/", {"key": key, "join": 1})
    assert tab.sync() and (world.numbers(), tab.waiting) == ({0: 1, 1: 1}, [])


@pytest.mark.parametrize(
    "ticket",
    [
        {"link": "nonsense"},
        {"link": "https://puzz.link/p?ripple/2/2/00j"},
        {"owner": "x"},
        {"day": "soon"},
        {"started": -1},
    ],
    ids=str,
)
def test_a_ticket_that_no_page_of_ours_had_makes_nothing(world, ticket):
    tab = Tab(Browser(world, begins_offline=True))
    copy = json.loads((request := tab.request())["copy"])
    copy["ticket"] = json.dumps(json.loads(copy["ticket"]) | ticket)
    assert "ripple-refusal: missing" in tab.deliver(request | {"copy": json.dumps(copy)})[1]
    assert not Game.objects.exists()
