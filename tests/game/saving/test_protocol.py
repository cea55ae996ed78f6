"""What a request must say, and what becomes of pages and moves of earlier releases."""

import json
import secrets

import pytest
from django.core import signing

from game.models import Game
from game.saving.old_moves import LONGEST_PAUSE_MS
from tests.game.saving.devices import Browser, Tab
from tests.servers import Sender, news_in


def test_the_test_clients_send_what_the_page_does(world):
    tab, sender = Tab(Browser(world)), Sender("tab")
    tab.play("enter", 0, 1)
    sender.hear(tab.browser.client.post(f"{tab.address}moves/", request := tab.request()).text)
    tab.sync(), tab.play("enter", 0, 2)
    ours, theirs = sender.fields([sender.move("enter", [0], 2)]), tab.request()
    assert "head" not in request and ours.keys() == theirs.keys()
    assert [json.loads(str(ours[field])) for field in ("protocol", "version", "head")] == [
        json.loads(str(theirs[field])) for field in ("protocol", "version", "head")
    ]
    assert json.loads(ours["moves"])[0].keys() - {"clock"} == json.loads(theirs["moves"])[0].keys()


@pytest.mark.parametrize("endpoint", ["moves", "check", "hint"])
@pytest.mark.parametrize("extra", [{}, {"now": 0}, {"now": 0, "protocol": 4}], ids=["1", "2", "later"])
def test_a_page_of_another_release_is_refused_and_led_to_a_reload(tab, stranger, endpoint, extra):
    fields = {"moves": json.dumps([tab.move("fill-blanks")]), "version": 0} | extra
    # Such a page forgets its moves on a 200, and on a 404 too, whoever it is.
    for client in tab.client, stranger:
        response = client.post(f"{tab.address}{endpoint}/", fields)
        assert (response.status_code, response["HX-Redirect"]) == (409, f"/reload/#{tab.key}")
    assert tab.game.version == 0
    assert tab.client.post("/offline/", extra).status_code == 409


def test_every_reply_of_ours_says_that_it_is(tab, stranger):
    replies = [tab.post(), tab.request(now=""), stranger.get(tab.address), stranger.get("/")]
    assert {reply["Ripple-Protocol"] for reply in replies} == {"3"}


def left_by_release_1(*moves, ms=0):
    return [
        {"sender": "1", "seq": seq, "made": seq, "ms": ms, "do": do, "squares": squares, "number": number}
        for seq, (do, squares, number) in enumerate(moves, 1)
    ]


def test_release_1s_undo_redo_and_rewind_name_nothing_and_its_times_add_up(tab):
    a, b, c, d = tab.roomy[:4]
    right = [("enter", [square], tab.answer[square]) for square in (a, b, d)]
    back, on = ("undo", [], 0), ("redo", [], 0)
    wrong = ("enter", [c], tab.wrong_number(c))
    moves = left_by_release_1(*right[:2], back, back, on, wrong, right[2], ("rewind", [], 0), ms=1000)
    for batch in moves[:2], moves[:7], moves:
        tab.post(batch)
    assert (tab.entries, tab.game.elapsed_ms) == ({a: tab.answer[a]}, 8000)


def test_a_long_pause_in_release_1_counts_only_so_far(tab):
    tab.post(left_by_release_1(("fill-blanks", [], 0), ms=LONGEST_PAUSE_MS + 1))
    assert tab.game.elapsed_ms == LONGEST_PAUSE_MS


def test_a_game_that_release_2_began_offline_arrives_whatever_became_of_the_secret_key(tab):
    key, sender = secrets.token_hex(8), Sender("old")
    ticket = signing.Signer(key="since lost").sign_object([key, tab.game.puzzle_id, "2026-03-02"])
    moves = [sender.move("begin", ticket=ticket, east=0)]
    moves += [*(sender.move("enter", [s], tab.answer[s]) for s in tab.free), sender.move("finish")]
    assert news_in(tab.client.post(f"/play/{key}/moves/", sender.fields(moves, copy="{}")).text)["isFinished"]
    assert str(Game.objects.get(key=key).day) == "2026-03-02"


@pytest.mark.parametrize("is_solved", [False, True])
def test_release_2s_finish_has_no_board_and_stands_if_only_another_device_spoilt_it(world, is_solved):
    phone, laptop = Tab(Browser(world)), Tab(Browser(world))
    phone.solve()
    laptop.play("enter", 0, world.stored.answer[world.free[0]] % 3 + 1), laptop.sync()
    *moves, finish = phone.waiting
    del finish["marks"]
    phone.deliver(phone.request() | {"moves": json.dumps([*moves[0 if is_solved else 1 :], finish])})
    assert bool(world.game.finished) == is_solved
