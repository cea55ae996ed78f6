"""What a request leaves in the database when others overtake it, and what its page is told."""

import re
from dataclasses import replace

import pytest
from django.db import OperationalError, connection

from game.advice import hints
from game.moves.marks import Mark
from game.moves.move import Move
from game.saving import writing
from game.saving.batches import Origin
from game.saving.hints_taken import count_hint
from tests.game.saving.test_bounds import news_in


def before_writes(column, action, times=1):
    """Lets another request in just ahead of a write to this column of a game."""
    is_inside = False

    def overtake(execute, sql, *arguments):
        nonlocal is_inside, times
        if times and not is_inside and re.search(rf'(?s)UPDATE "?game_game"?\s+SET .*\b{column}"? =', sql):
            is_inside, times = True, times - 1
            action()
            is_inside = False
        return execute(sql, *arguments)

    return connection.execute_wrapper(overtake)


def test_a_move_that_is_overtaken_is_saved_after_the_others(tab):
    other, (mine, *theirs) = tab.twin("other"), tab.free[:3]
    with before_writes("squares", lambda: other.play("enter", [theirs[other.seq]], 1), times=2):
        tab.play("enter", [mine], 1)
    assert tab.entries == dict.fromkeys([mine, *theirs], 1)
    names = tab.game.changes.order_by("position").values_list("name", flat=True)
    assert list(names) == ["other:1", "other:2", "tab:1"]


def test_a_move_that_is_always_overtaken_gives_up_after_short_pauses(tab, monkeypatch):
    pauses = []
    monkeypatch.setattr(writing, "save", lambda *_: False)
    monkeypatch.setattr(writing, "random", lambda: 0.5)
    monkeypatch.setattr(writing, "sleep", pauses.append)
    device = tab.game.player.devices.get().digest
    with pytest.raises(OperationalError):
        writing.receive(tab.game.key, device, [Move("a", 1, "clear")], Origin.of(device))
    assert pauses == sorted(set(pauses))
    assert 0 < sum(pauses) < 2


def test_a_hint_that_is_overtaken_by_another_is_counted_too(tab):
    other, square = tab.twin("other"), tab.roomy[0]
    mistake = [other.move("enter", [square], tab.wrong_number(square))]
    with before_writes("last_hint", lambda: other.post(mistake, "hint")):
        tab.post(endpoint="hint")
    assert (tab.game.hints_used, tab.game.hints["mistake"]) == (2, 1)


def test_the_same_hint_asked_for_twice_at_once_is_counted_once(tab):
    with before_writes("last_hint", lambda: tab.post(endpoint="hint")):
        tab.post(endpoint="hint")
    assert tab.game.hints_used == 1


def test_a_reply_tells_of_the_game_as_it_was_saved(tab):
    moves = [tab.move("enter", [square], 1, ms=5) for square in tab.free[:3]]
    text = tab.post([*moves, tab.move("undo"), tab.move("checkpoint")]).text
    told = dict(re.findall(r'data-(version|elapsed|history-at|history-end)="(\d+)"', text))
    assert told == {"version": "5", "elapsed": "15", "history-at": "2", "history-end": "3"}
    assert "data-has-checkpoint" in text


def test_a_page_gets_only_a_receipt_when_it_can_work_out_the_rest(tab):
    assert news_in(tab.post([tab.move("enter", [tab.free[0]], 1)], now=0)) == {"applied": {"tab": 1}}
    assert "state" in news_in(tab.post(now=0, version=0))
    assert "state" in news_in(tab.post([tab.move("undo")], now=0))


@pytest.mark.parametrize(("version", "is_told"), [(0, True), ("", True), (1, False)])
def test_a_page_is_told_of_another_devices_moves_only_if_it_has_not_seen_them(tab, version, is_told):
    tab.play("enter", [tab.free[0]], 1)
    tab.game.changes.update(device="phone")
    tab.play("enter", [tab.free[1]], 1)
    assert news_in(tab.post(now=0, version=version))["wasPlayedElsewhere"] is is_told


@pytest.mark.parametrize(("now", "is_read"), [("9" * 15, True), ("9" * 16, False), ("soon", False)])
def test_a_devices_clock_is_ignored_unless_it_could_be_one(tab, now, is_read):
    assert ("state" in news_in(tab.post([tab.move("undo")], now=now))) == is_read


def test_a_refusal_is_plain_words_for_the_page_to_show(tab):
    response = tab.client.post(f"{tab.address}moves/", {"moves": "{}"})
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert "Reload the page" in response.text


def test_a_move_that_changes_no_square_is_on_neither_stack(tab):
    tab.play("checkpoint")
    assert tab.game.changes.get().stack == ""


@pytest.mark.parametrize("at_a_time", [1, 2])
def test_only_a_long_games_own_oldest_changes_are_forgotten(
    tab, stocked, open_tab, stranger, monkeypatch, at_a_time
):
    other = open_tab("/play/", stocked(), client=stranger)
    other.play("checkpoint")
    size = other.game.history_bytes
    monkeypatch.setattr(writing, "HISTORY_BYTES", 2 * size)
    monkeypatch.setattr(writing, "_TRIMMED_EVERY_BYTES", 6 * size)
    for _ in range(10 // at_a_time):
        tab.post([tab.move("checkpoint") for _ in range(at_a_time)])
    assert sorted(tab.game.changes.values_list("position", flat=True)) == list(range(4, 11))
    assert other.game.changes.count() == 1


def test_hints_that_strike_different_notes_from_one_square_are_each_counted(tab):
    first = hints.hint(tab.game.puzzle, {})
    for notes, struck in (0b1100, 0b10), (0b1100, 0b10), (0b1000, 0b110):
        found = replace(first, number=0, notes={first.square: Mark(0, notes, struck)})
        count_hint(tab.game, found.technique, found.signature(tab.puzzle.givens), 0, 0)
    assert tab.game.hints_used == 2
