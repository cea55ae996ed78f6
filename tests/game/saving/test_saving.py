"""What a request leaves in the database when others overtake it, and what its page is told."""

import re
from dataclasses import replace

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from game.advice import hints
from game.moves.marks import Mark
from game.moves.move import Move
from game.play import views
from game.saving import writing
from game.saving.deliveries import Delivery
from game.saving.hints_taken import count_hint
from tests.servers import news_in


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
        writing.receive(tab.game.key, Delivery([Move("a", 1, "clear")], device, timezone.now()))
    assert pauses == sorted(set(pauses))
    assert 0 < sum(pauses) < 2


def before_a_hint_is_counted(monkeypatch, action):
    def overtake(*arguments):
        monkeypatch.undo()
        action()
        count_hint(*arguments)

    monkeypatch.setattr(views, "count_hint", overtake)


def test_a_hint_that_is_overtaken_by_another_is_counted_too(tab, monkeypatch):
    other, square = tab.twin("other"), tab.roomy[0]
    mistake = [other.move("enter", [square], tab.wrong_number(square))]
    before_a_hint_is_counted(monkeypatch, lambda: other.post(mistake, "hint"))
    tab.post(endpoint="hint")
    assert (tab.game.hints_used, tab.game.hints["mistake"]) == (2, 1)


def test_the_same_hint_asked_for_twice_at_once_is_counted_once(tab, monkeypatch):
    before_a_hint_is_counted(monkeypatch, lambda: tab.post(endpoint="hint"))
    tab.post(endpoint="hint")
    assert tab.game.hints_used == 1


def test_a_reply_tells_of_the_game_as_it_was_saved(tab):
    moves = [tab.move("enter", [square], 1, ms=5) for square in tab.free[:3]]
    news = news_in(tab.post([*moves, tab.move("undo"), tab.move("checkpoint")]).text)
    state = news["state"]
    assert (news["version"], news["head"], news["elapsed"]) == (5, ["tab", 5], 15)
    assert (len(state["done"]), state["redoable"], len(state["checkpoint"])) == (2, 1, 2)


def test_a_page_gets_only_a_receipt_when_it_can_work_out_the_rest(tab):
    assert "state" not in news_in(tab.post([tab.move("enter", [tab.free[0]], 1)]).text)
    assert tab.news["applied"] == {"tab": 1}
    assert "state" in news_in(tab.post(version=0).text)
    assert "state" in news_in(tab.post([tab.move("undo")]).text)


@pytest.mark.parametrize(("version", "is_told"), [(0, True), (1, False)])
def test_a_page_is_told_of_another_devices_moves_only_if_it_has_not_seen_them(tab, version, is_told):
    tab.play("enter", [tab.free[0]], 1)
    tab.game.changes.update(device="phone")
    tab.play("enter", [tab.free[1]], 1)
    assert news_in(tab.post(version=version).text)["wasPlayedElsewhere"] is is_told


@pytest.mark.parametrize(("now", "status"), [("9" * 15, 200), ("9" * 17, 400), ("soon", 400), ("", 400)])
def test_a_request_must_give_a_time_that_a_devices_clock_could(tab, now, status):
    assert tab.request([tab.move("clear")], now=now).status_code == status


def test_a_refusal_is_plain_words_for_the_page_to_show(tab):
    response = tab.client.post(f"{tab.address}moves/", tab.fields() | {"moves": "{}"})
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
