"""What is read back from a game's history, and what a page is told of it."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from game.models import Change
from game.moves.marks import Mark
from game.moves.move import Move
from game.play import replies
from game.saving import history
from game.saving.batches import Batch
from game.saving.conflicts import Conflicts
from game.saving.deliveries import Delivery

DONE, UNDONE = Change.Stack


@pytest.fixture
def played(tab, stocked, open_tab, stranger):
    """Six edits of two squares each, the last two undone. Another game has moves of the same names."""
    other = open_tab("/play/", stocked(), client=stranger)
    for each in other, tab:
        each.post([each.move("enter", each.roomy[:2], 1 + turn % 2) for turn in range(6)])
        each.post([each.move("undo"), each.move("undo")])
    return tab


def seqs(edits):
    return [int((edit["name"] if isinstance(edit, dict) else edit.name).split(":")[1]) for edit in edits]


def test_a_stack_is_read_from_the_top_in_pages_and_only_so_far(played, monkeypatch):
    monkeypatch.setattr(history, "_FIRST_PAGE", 1)
    game = played.game
    assert [seqs(history.latest_first(game, stack)) for stack in (DONE, UNDONE)] == [[4, 3, 2, 1], [5, 6]]
    assert [seqs(history.latest_first(game, DONE, most)) for most in (2, 3, 4)] == [[4], [4, 3], [4, 3]]
    assert [seqs(history.top(game, DONE, *limits)) for limits in ([3], [3, 2])] == [[2, 3, 4], [4]]
    assert seqs(history.named(game, DONE, {"tab:3", "tab:1", "tab:6"})) == [1, 3]


@pytest.mark.parametrize(
    ("edits", "squares", "done", "undone", "has_earlier"),
    [
        (9, 99, [1, 2, 3, 4], [6, 5], False),
        (4, 8, [1, 2, 3, 4], [6, 5], False),
        (1, 99, [4], [5], True),
        (9, 2, [4], [5], True),
    ],
)
def test_a_page_gets_the_top_of_each_stack(played, monkeypatch, edits, squares, done, undone, has_earlier):
    monkeypatch.setattr(replies, "_EDITS_SENT", edits)
    monkeypatch.setattr(replies, "_SQUARES_SENT", squares)
    news = replies.snapshot(Batch.empty(played.game))
    state = news["state"]
    assert (seqs(state["done"]), seqs(state["undone"]), state["redoable"]) == (done, undone, len(undone))
    assert (news["hasEarlier"], news["applied"], state["checkpoint"]) == (has_earlier, {"tab": 8}, None)


def test_a_page_is_offered_no_redo_that_has_ended_and_no_undo_that_is_forgotten(played):
    played.post([played.move("clear"), played.move("checkpoint")])
    played.game.changes.filter(name="tab:1").delete()
    news = replies.snapshot(Batch.empty(played.game))
    assert (news["state"]["undone"], news["state"]["checkpoint"], news["hasEarlier"]) == ([], {}, False)


def test_finishing_one_game_leaves_another_at_the_same_version_alone(tab, stocked, open_tab, stranger):
    other = open_tab("/play/", stocked(), client=stranger)
    other.post([other.move("checkpoint") for _ in tab.free])
    tab.solve()
    assert (tab.game.version, tab.game.updated, other.game.finished) == (
        other.game.version,
        tab.game.finished,
        None,
    )


@pytest.mark.parametrize(
    ("theirs", "mine", "result"),
    [
        ((Mark(), Mark(0, 0b010)), Mark(0, 0b100, 0, 0b1000), Mark(0, 0b110, 0, 0b1000)),
        ((Mark(), Mark(places=0b010)), Mark(3), Mark(3, places=0b010)),
        ((Mark(), Mark(places=0b010)), Mark(0, 0b010, 0, 0b100), Mark(0, 0b010, 0, 0b110)),
        ((Mark(0, 0b010, 0, 0b100), Mark(1, 0b010, 0, 0b100)), Mark(2), Mark(1)),
    ],
)
def test_only_the_parts_that_another_device_wrote_later_are_spared(theirs, mine, result):
    then = datetime(2026, 1, 1, tzinfo=UTC)
    conflicts = Conflicts(
        [history.Recorded(5, "a:1", "phone", then, "enter", None, None, json.dumps({7: theirs}))]
    )
    late, earlier = {7: (theirs[1], mine)}, then - timedelta(seconds=1)
    assert [conflicts.sparing(late, "enter", saw, made) for saw, made in ((5, earlier), (4, then))] == [
        late,
        late,
    ]
    assert conflicts.sparing(late, "enter", 4, earlier) == {7: (theirs[1], result)}
    assert conflicts.spared_a_number == bool(theirs[1].number)


def test_only_this_games_later_edits_from_other_devices_count_as_played_elsewhere(played):
    game = played.game
    device = game.changes.first().device
    played.play("checkpoint")
    asked = [(device, 0), ("other", 7), ("other", 8)]
    assert [history.was_played_elsewhere(game, *each) for each in asked] == [False, True, False]


def test_a_move_is_timed_by_its_age_and_never_in_the_future():
    arrived = datetime(2026, 1, 1, tzinfo=UTC)
    now_ms = int(arrived.timestamp() * 1000)
    times = [
        Delivery([], "d", arrived, now_ms).time_of(Move("a", 1, "enter", made=ms))
        for ms in (None, now_ms + 9, now_ms - 7000)
    ]
    assert times == [arrived, arrived, arrived - timedelta(seconds=7)]
