"""Tabs, devices and friends that go offline, close, undo and lose replies, with the pages' own code."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from game.models import Game
from game.players.streaks import streak_of
from game.saving.transcript import marks_of, transcript_of
from tests.game.saving.devices import HOUR, Browser, FriendsBrowser, Tab, back_up
from tests.variants import thorough

FOREIGN_REPLIES = [
    (404, "content-type: text/plain; charset=utf-8", None),
    (410, "", None),
    (200, "content-type: text/html", None),
    (502, "server: nginx", None),
    (0, "", None),
]


class Players(RuleBasedStateMachine):
    """A tab is offline for as long as no rule happens to send for it."""

    WHICH = st.integers(0, 11)
    KINDS = "enter enter enter note note unnote erase undo undo undo redo clear fill checkpoint return"

    def __init__(self, world):
        super().__init__()
        self.world, self.tabs, self.browsers, self.replies, self.stragglers = world, [], [], {}, []
        self.is_solved = self.was_restored = False

    @initialize(begin_offline=st.lists(st.booleans(), min_size=1, max_size=3))
    def start(self, begin_offline):
        errors = zip((0, HOUR, -HOUR), begin_offline, strict=False)
        self.browsers = [Browser(self.world, error, begins_offline=offline) for error, offline in errors]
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
        elif (reply := tab.deliver(request)) and fate == "answered later":
            self.replies[tab] = request, reply

    @rule(which=WHICH, reply=st.sampled_from(FOREIGN_REPLIES))
    def something_else_answers(self, which, reply):
        tab = self.tab(which)
        self.replies.pop(tab, None)
        waiting = tab.waiting
        tab.land(tab.request(), reply)
        assert tab.waiting == waiting

    @precondition(lambda self: self.replies)
    @rule()
    def a_slow_reply_arrives(self):
        tab, exchange = self.replies.popitem()
        tab.land(*exchange)

    @precondition(lambda self: self.stragglers)
    @rule()
    def an_abandoned_request_arrives(self):
        tab, request = self.stragglers.pop(0)
        tab.deliver(request)

    @rule(which=WHICH, from_the_cache=st.booleans())
    def close_a_tab_and_open_another(self, which, from_the_cache):
        self.tabs.remove(tab := self.tab(which))
        self.replies.pop(tab, None)
        self.tabs.append(Tab(tab.browser, from_the_cache=from_the_cache))

    def teardown(self):
        for tab in self.tabs * 3:
            assert tab.sync()
        if not self.tabs:
            return
        game, marks = self.world.game, self.world.marks()  # There is just the one.
        assert (game.day, game.started_on_the_day) == (self.world.day, True)
        assert [tab.call("marks") for tab in self.tabs] == [marks] * len(self.tabs)
        assert [self.world.call("waiting", browser.name) for browser in self.browsers] == [[]] * len(
            self.browsers
        )
        assert streak_of(self.world.player, self.world.day) == bool(game.finished) == self.is_solved
        if self.is_solved:
            puzzle = self.world.puzzle
            grid = [puzzle.givens[s] or marks[str(s)][0] for s in puzzle.squares]
            assert tuple(grid) == game.puzzle.answer and transcript_of(game).moves
            return
        history = list(game.changes.order_by("position"))
        own = [tab for tab in self.tabs if not isinstance(tab.browser, FriendsBrowser)]
        assert len({json.dumps(tab.call("targets")) for tab in own}) <= 1
        assert self.replayed(history) == marks
        if self.was_restored:
            assert set(self.unsaved_at_the_restore) <= {change.name for change in history} | self.rolled_up()
            return
        assert len(history) == sum(len(browser.made) for browser in self.browsers)
        for browser in self.browsers:
            assert [change.name for change in history if change.name in browser.made] == browser.made

    def rolled_up(self):
        """The moves that came back within a device's copy of the board."""
        loads = self.world.game.changes.filter(action="load")
        senders = self.world.game.senders if loads else []
        return {f"{sender}:{seq}" for sender, last in senders for seq in range(1, last + 1)}

    def replayed(self, history):
        """The board that the history leads to. On the way, no number gives way to an older one."""
        board, written = {}, {}
        for change in history:
            for square, (before, after) in change.squares.items():
                assert board.get(square, [0, 0, 0, 0]) == before
                board[square] = after
                if before[0] != after[0]:
                    last = written.get(square, change)
                    assert last.made <= change.made or last.device == change.device or self.was_restored
                    written[square] = change
        return {square: mark for square, mark in board.items() if any(mark)}


class PlayersWhoFinish(Players):
    @rule(which=Players.WHICH)
    def solve(self, which):
        self.is_solved |= bool(self.tab(which).solve())


class PlayersOnARestoredSite(Players):
    def __init__(self, world):
        super().__init__(world)
        self.backup, self.unsaved_at_the_restore = None, []

    @rule()
    def take_a_backup(self):
        self.backup = back_up()

    @precondition(lambda self: self.backup)
    @rule()
    def restore_it(self):
        self.backup()
        self.was_restored = True
        self.replies.clear()
        waiting = (move for tab in self.tabs for move in tab.waiting)
        self.unsaved_at_the_restore = [f"{move['sender']}:{move['seq']}" for move in waiting]


class PlayersWhoFinishOnARestoredSite(PlayersWhoFinish, PlayersOnARestoredSite):
    pass


class Friends(Players):
    """Other players join as it goes, each with a game of their own."""

    @initialize(begin_offline=st.lists(st.booleans(), min_size=1, max_size=2))
    def start(self, begin_offline):
        super().start(begin_offline)
        self.a_friend_joins(0)

    @precondition(lambda self: len(self.browsers) < 6 and not self.is_solved)
    @rule(clock_error=st.sampled_from([0, HOUR, -HOUR]))
    def a_friend_joins(self, clock_error):
        self.replies.pop(host := next(tab for tab in self.tabs if tab.browser is self.browsers[0]), None)
        host.sync()
        self.browsers.append(FriendsBrowser(self.world, host.browser, clock_error))
        self.tabs.insert(0, Tab(self.browsers[-1]))

    @invariant()
    def the_games_are_in_step(self):
        fields = ("version", "senders", "elapsed_ms", "finished", "day", "started_on_the_day")
        games = Game.objects.filter(is_shared=True).select_related("puzzle")
        alike = [
            (
                [getattr(game, field) for field in fields],
                marks_of(game),
                list(game.changes.order_by("position").values_list("position", "name", "made", "squares")),
            )
            for game in games
        ]
        assert alike == alike[:1] * len(alike)

    @invariant()
    def undo_offers_only_the_players_own_moves(self):
        for tab in self.tabs:
            is_friend = isinstance(tab.browser, FriendsBrowser)
            others = [
                each
                for each in self.browsers
                if each is not tab.browser and (is_friend or isinstance(each, FriendsBrowser))
            ]
            assert not set(tab.call("targets").values()) & {name for each in others for name in each.made}


class FriendsWhoFinish(Friends, PlayersWhoFinish):
    pass


class FriendsOnARestoredSite(Friends, PlayersOnARestoredSite):
    """Nobody joins after the backup: test_crossing_moves.py has one who did."""

    @precondition(lambda self: len(self.browsers) < 6 and not self.backup)
    @rule(clock_error=st.sampled_from([0, HOUR]))
    def a_friend_joins(self, clock_error):
        super().a_friend_joins(clock_error)


@pytest.mark.parametrize(
    ("machine", "examples"),
    [
        (Players, 8),
        (PlayersWhoFinish, 4),
        (PlayersOnARestoredSite, 4),
        (PlayersWhoFinishOnARestoredSite, 4),
        (Friends, 3),
        thorough(Friends, 30),
        thorough(FriendsWhoFinish, 20),
        thorough(FriendsOnARestoredSite, 30),
        thorough(Players, 25),
        thorough(PlayersWhoFinish, 8),
        thorough(PlayersOnARestoredSite, 150),
        thorough(PlayersWhoFinishOnARestoredSite, 150),
    ],
)
def test_all_end_on_one_board_with_every_move_in_its_order(new_world, machine, examples):
    empty = back_up()

    def begin():
        empty()
        return machine(new_world())

    run_state_machine_as_test(begin, settings=settings(max_examples=examples, stateful_step_count=30))
