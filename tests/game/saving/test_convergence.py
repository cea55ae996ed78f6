"""Tabs and devices that go offline, close, undo and lose replies, with the browser's own code and ours."""

import html
import json
import re
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from game.models import Device, Game, Player, StoredPuzzle
from game.moves.marks import mask_of
from game.players import identity
from game.saving import batches
from tests.node import described, javascript

NAMES = count()
SQUARE = (
    r'class="square free" data-at="(\d+)"[^>]*?-number="(\d*)" data-notes="(.*?)"(?: data-struck="(.*?)")?'
)
HOUR = 3_600_000


def news_in(text):
    """As static/js/play/news.js reads it."""
    squares = [
        [at, [int(number or 0), *(mask_of(map(int, numbers.split())) for numbers in lists)]]
        for at, number, *lists in re.findall(SQUARE, text)
    ]
    version, news = re.search(r'data-version="(\d+)" data-news="(.*?)"', text).groups()
    return json.loads(html.unescape(news)) | {
        "version": int(version),
        "isFinished": False,
        "squares": squares,
    }


class World:
    """One game, and a clock that goes on by a second with each event."""

    def __init__(self, call):
        self.call, self.ms = call, 1_800_000_000_000
        self.game = Game.objects.create(player=Player.objects.create(), puzzle=StoredPuzzle.objects.get())
        self.puzzle = puzzle = self.game.puzzle.parsed
        self.free = [s for s in puzzle.squares if not puzzle.givens[s] and len(puzzle.room_at(s)) >= 3]

    def tick(self):
        self.ms += 1000
        return self.ms

    def marks(self):
        return Game.objects.get(pk=self.game.pk).squares

    def numbers(self):
        """By each square's place in `free`."""
        return {self.free.index(int(square)): mark[0] for square, mark in self.marks().items() if mark[0]}


class Browser:
    def __init__(self, world, clock_error=0):
        self.world, self.name, self.clock_error = world, f"device{next(NAMES)}", clock_error
        self.client, self.made = Client(), []
        self.client.cookies[identity.COOKIE] = self.name
        Device.objects.create(digest=identity.digest_of(self.name), player=world.game.player)

    def now(self):
        return self.world.tick() + self.clock_error


class Tab:
    def __init__(self, browser):
        self.browser, self.world, self.name = browser, browser.world, f"tab{next(NAMES)}"
        page = browser.client.get(self.world.game.get_absolute_url()).text
        self.call("open", browser.name, described(self.world.puzzle), news_in(page))

    def call(self, function, *values):
        return self.world.call(function, self.name, *values)

    def play(self, do, place=0, number=0):
        move = {"do": do, "squares": [self.world.free[place]], "number": number}
        if name := self.call("play", move, self.browser.now()):
            self.browser.made.append(name)

    def request(self):
        return self.call("request")

    def deliver(self, request):
        fields = request | {"moves": json.dumps(request["moves"]), "now": self.browser.now()}
        with mock.patch.object(timezone, "now", lambda: datetime.fromtimestamp(self.world.ms / 1000, UTC)):
            reply = self.browser.client.post(f"{self.world.game.get_absolute_url()}moves/", fields)
        assert reply.status_code == 200
        return news_in(reply.text)

    def sync(self):
        request = self.request()
        news = self.deliver(request)
        self.call("receive", news, request["moves"])
        return news


@pytest.fixture
def new_world(stocked):
    stocked()
    with javascript(Path(__file__).with_name("tabs.mjs")) as call:
        yield lambda: World(call)


@pytest.fixture
def world(new_world):
    return new_world()


class Players(RuleBasedStateMachine):
    """A tab is offline for as long as no rule happens to send for it."""

    WHICH = st.integers(0, 11)
    KINDS = "enter enter enter note note unnote erase undo undo undo redo clear fill checkpoint return"

    def __init__(self, world):
        super().__init__()
        self.world, self.tabs, self.browsers, self.replies, self.stragglers = world, [], [], {}, []

    @initialize(devices=st.integers(1, 3))
    def start(self, devices):
        self.browsers = [Browser(self.world, error) for error in (0, HOUR, -HOUR)[:devices]]
        self.tabs = [Tab(browser) for browser in [*self.browsers, self.browsers[0]]]

    def tab(self, which):
        return self.tabs[which % len(self.tabs)]

    @rule(
        which=WHICH,
        moves=st.lists(
            st.tuples(st.sampled_from(KINDS.split()), st.integers(0, 2), st.integers(1, 3)),
            min_size=1,
            max_size=3,
        ),
    )
    def play(self, which, moves):
        for move in moves:
            self.tab(which).play(*move)

    @rule(which=WHICH, fate=st.sampled_from(["answered", "answered later", "reply lost", "arrives later"]))
    def send(self, which, fate):
        tab = self.tab(which)
        self.replies.pop(tab, None)  # It has given up on the last.
        request = tab.request()
        if fate == "answered":
            tab.sync()
        elif fate == "arrives later":
            self.stragglers.append((tab, request))
        elif (news := tab.deliver(request)) and fate == "answered later":
            self.replies[tab] = news, request["moves"]

    @precondition(lambda self: self.replies)
    @rule()
    def a_slow_reply_arrives(self):
        tab, reply = self.replies.popitem()
        tab.call("receive", *reply)

    @precondition(lambda self: self.stragglers)
    @rule()
    def an_abandoned_request_arrives(self):
        tab, request = self.stragglers.pop(0)
        tab.deliver(request)

    @rule(which=WHICH)
    def close_a_tab_and_open_another(self, which):
        self.tabs.remove(tab := self.tab(which))
        self.replies.pop(tab, None)
        self.tabs.append(Tab(tab.browser))

    def teardown(self):
        for tab in self.tabs * 2:
            tab.sync()
        marks, history = self.world.marks(), list(self.world.game.changes.order_by("position"))
        assert [tab.call("marks") for tab in self.tabs] == [marks] * len(self.tabs)
        assert len({json.dumps(tab.call("targets")) for tab in self.tabs}) <= 1
        assert len(history) == sum(len(browser.made) for browser in self.browsers)
        for browser in self.browsers:
            assert [change.name for change in history if change.name in browser.made] == browser.made
            assert self.world.call("stored", browser.name) == []
        assert self.replayed(history) == marks

    def replayed(self, history):
        """The board that the history leads to. On the way, no number gives way to an older one."""
        board, written = {}, {}
        for change in history:
            for square, (before, after) in change.squares.items():
                assert board.get(square, [0, 0, 0]) == before
                board[square] = after
                if before[0] != after[0]:
                    assert (
                        written.get(square, change).made <= change.made
                        or written[square].device == change.device
                    )
                    written[square] = change
        return {square: mark for square, mark in board.items() if any(mark)}


def test_all_end_on_one_board_with_every_move_in_its_order(new_world):
    run_state_machine_as_test(
        lambda: Players(new_world()), settings=settings(max_examples=40, stateful_step_count=30)
    )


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
    assert [world.marks()[str(square)] for square in world.free[:2]] == [[0, 0b110, 0b1000], [2, 0b10, 0]]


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
    monkeypatch.setattr(batches, "_SENDERS", 1)
    phone = Tab(Browser(world))
    phone.play("enter", 0, 1), phone.deliver(phone.request())
    laptop = Tab(Browser(world))
    laptop.play("erase", 0), laptop.sync(), phone.sync()
    assert (world.game.changes.count(), phone.call("marks"), phone.request()["moves"]) == (2, {}, [])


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
