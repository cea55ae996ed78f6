"""Single cases of moves that cross, arrive late or come twice, with the pages' own code."""

import pytest

from game.models import Game
from game.saving import recovery, writing
from tests.game.saving.devices import HOUR, Browser, FriendsBrowser, Tab, back_up


def test_one_who_joined_after_the_backup_gets_their_game_back_and_neither_solve_is_a_best_time(world):
    host = Tab(Browser(world))
    restore = back_up()
    friend = Tab(FriendsBrowser(world, host.browser, 0))
    friend.play("enter", 0, 1), friend.sync(), host.sync()
    restore()
    friend.sync(), host.sync()
    games = Game.objects.values_list("squares", "is_shared")
    assert list(games) == [({str(world.free[0]): [1, 0, 0, 0]}, True)] * 2


def test_undo_takes_back_its_own_move_whatever_another_device_has_done_since(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.play("enter", 0, 1), phone.sync()
    phone.play("undo"), phone.play("enter", 1, 3)
    laptop.play("enter", 2, 2), laptop.sync(), phone.sync()
    assert world.numbers() == {1: 3, 2: 2}


@pytest.mark.parametrize("clock_error", [0, HOUR, -HOUR])
@pytest.mark.parametrize("is_later_first", [False, True])
def test_the_later_number_stands_whichever_arrives_first(world, clock_error, is_later_first):
    earlier, later = Tab(Browser(world, clock_error)), Tab(Browser(world))
    earlier.play("enter", 0, 2), earlier.play("enter", 1, 3), later.play("enter", 0, 1)
    first, second = (later, earlier) if is_later_first else (earlier, later)
    first.sync()
    assert (second.sync()["sparedANumber"], world.numbers()) == (is_later_first, {0: 1, 1: 3})


@pytest.mark.parametrize("is_cleared_first", [False, True])
def test_clear_takes_only_what_its_player_could_see(world, is_cleared_first):
    phone = Tab(Browser(world))
    phone.play("enter", 0, 1), phone.sync()
    laptop = Tab(Browser(world))
    moves = [(laptop, "clear"), (phone, "enter", 1, 2)]
    for tab, *move in moves if is_cleared_first else moves[::-1]:
        tab.play(*move)
    phone.sync(), laptop.sync()
    assert world.numbers() == {1: 2}


def test_each_device_is_told_of_the_others_moves_and_not_of_its_own_tabs(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    twin = Tab(laptop.browser)
    laptop.play("enter", 0, 2), phone.play("enter", 0, 3)
    told = [bool(tab.sync().get("wasPlayedElsewhere")) for tab in (laptop, twin, phone, laptop, laptop)]
    assert told == [False, False, True, True, False]


def test_a_move_goes_by_what_it_saw_and_not_by_what_its_page_has_learned_since(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.play("enter", 0, 1), laptop.play("enter", 0, 2), laptop.sync()
    Tab(phone.browser).sync()
    assert world.numbers() == {0: 2}


def test_late_notes_and_numbers_join_newer_notes(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.play("note", 0, 1), phone.play("note", 0, 3), phone.play("enter", 1, 2)
    (
        laptop.play("note", 0, 2),
        laptop.play("note", 0, 3),
        laptop.play("unnote", 0, 3),
        laptop.play("note", 1, 1),
    )
    laptop.sync()
    assert not phone.sync()["sparedANumber"]
    assert [world.marks()[str(square)] for square in world.free[:2]] == [[0, 0b110, 0, 0], [2, 0b10, 0, 0]]


def test_a_number_that_was_seen_can_be_replaced_even_by_a_move_that_seems_older(world):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.play("enter", 0, 1), phone.sync(), laptop.sync()
    laptop.play("enter", 0, 2)
    phone.play("enter", 1, 1), phone.sync()
    laptop.browser.clock_error = HOUR
    laptop.sync()
    assert world.numbers() == {0: 2, 1: 1}


def test_a_move_that_full_storage_refused_is_not_overtaken(world):
    browser = Browser(world)
    first, second = Tab(browser), Tab(browser)
    world.call("setFull", browser.name, True)
    first.play("enter", 0, 1)
    assert not first.call("isKept")
    world.call("setFull", browser.name, False)
    first.play("enter", 1, 2)
    assert first.call("isKept")
    second.sync()
    assert world.numbers() == {0: 1, 1: 2}


def test_a_repeat_is_known_even_after_its_page_is_forgotten(world, monkeypatch):
    for module in writing, recovery:
        monkeypatch.setattr(module, "MOST_SENDERS", 1)
    phone = Tab(Browser(world))
    phone.play("enter", 0, 1), phone.deliver(phone.request())
    laptop = Tab(Browser(world))
    laptop.play("erase", 0), laptop.sync(), phone.sync()
    assert (world.game.changes.count(), phone.call("marks"), phone.waiting) == (2, {}, [])


def test_undo_goes_back_further_than_a_page_is_first_told(world):
    tab = Tab(Browser(world))
    for turn in range(130):
        tab.play("enter", 0, 1 + turn % 2)
    tab.sync(), tab.sync()
    tab = Tab(tab.browser)
    for more in True, False:
        assert tab.call("marks")
        for _ in range(99):
            tab.play("undo")
        assert not tab.sync()["hasEarlier"]
        assert bool(tab.call("targets").get("undo")) == more
    assert world.numbers() == {}


def test_moves_keep_their_order_when_the_devices_clock_is_put_back(world):
    first, second = Tab(browser := Browser(world)), Tab(browser)
    first.play("enter", 0, 1)
    browser.clock_error = -HOUR
    second.play("enter", 0, 2), Tab(browser).sync()
    assert world.numbers() == {0: 2}
