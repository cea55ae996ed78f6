"""Several people's moves on one board, and what each is told of them."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.models import Device, Game
from game.players import identity
from tests.game.together.friends import Friend


def test_undo_and_redo_are_each_players_own(ann, ben):
    ann.write(0), ben.write(1), ann.play("undo")
    assert ann.written == ben.written == [1]
    ben.write(2), ann.play("redo"), ben.play("undo"), ben.play("undo"), ben.play("undo")
    assert ann.written == ben.written == [0]
    assert [edit["name"] for edit in ann.twin("other").news["state"]["done"]] == [f"{ann.sender}:1"]


def test_nobody_can_undo_what_was_written_before_they_came(ann):
    ann.write(0)
    ann.invite().play("undo", target=f"{ann.sender}:1")
    assert ann.written == [0]


def test_each_has_a_checkpoint_of_their_own(ann, ben):
    ann.write(0), ann.play("checkpoint"), ben.write(1), ben.play("checkpoint"), ben.write(2)
    ann.post(), ann.play("return")
    assert ben.written == [0]
    ben.post(), ben.play("return")
    assert ann.written == [0, 1]


def test_rewind_goes_back_through_everybodys_moves_and_can_be_taken_back(ann, ben):
    ann.write(0), ben.write(1, ben.wrong_number(ben.roomy[1])), ann.write(2), ben.write(3)
    before = ann.game.squares
    ann.rewind()
    assert ben.written == [0]
    told = ben.look(since=4).json()["moves"]
    assert [(move["do"], move["seat"], len(move["squares"])) for move in told] == [
        ("rewind", ann.game.seat.pk, 3)
    ]
    ben.post(), ben.play("take-back", marks=before)
    assert ann.game.squares == before


def test_clear_spares_what_its_player_had_not_seen(ann, ben):
    ann.write(0), ben.post(), ann.write(1), ben.play("clear")
    assert ann.written == ben.written == [1]


def test_a_hint_counts_once_for_everybody_and_is_told_as_one(ann, ben):
    ann.post(endpoint="hint"), ben.post(endpoint="hint"), ann.write(0, isFromAHint=True)
    assert (ann.game.hints_used, ben.game.hints_used, ben.game.hints_taken.count()) == (1, 1, 1)
    assert [move["do"] for move in ben.look().json()["moves"]] == ["hint"]
    assert ann.look().json()["moves"] == []


def test_what_is_brought_back_is_still_its_writers(ann, ben):
    first, second = ann.roomy[:2]
    (
        ann.write(0, 2),
        ann.play("note", [second], 1),
        ben.play("note", [second], 3),
        ben.play("place", [second], 1),
    )
    ben.play("clear"), ben.play("undo")
    hers = ann.game.seat.pk
    writers = {f"{first} 2": hers, f"{second} n1": hers, f"{second} n3": None, f"{second} p1": None}
    assert ben.look().json()["writers"] == writers
    assert ann.invite().look().json()["writers"] == {
        mark: seat or ben.game.seat.pk for mark, seat in writers.items()
    }


def test_a_selection_and_a_pointing_reach_the_others_until_their_player_is_away(ann, ben, monkeypatch):
    ben.look(selected=[3, 4], pointed=3), ben.look()
    seen = ann.look().json()["people"][1]
    assert (seen["isHere"], seen["selected"], seen["pointed"][0]) == (True, [3, 4], 3)
    later = timezone.now() + timedelta(seconds=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    seen = ann.look().json()["people"][1]
    assert (seen["isHere"], seen["selected"], seen["pointed"]) == (False, [], None)


@pytest.mark.parametrize("fields", [{"since": -1}, {"selected": [1] * 31}, {"pointed": "A1"}])
def test_a_look_that_no_page_sends_is_refused(ann, fields):
    assert ann.look(**fields).status_code == 400


def test_no_news_takes_one_query(ann, ben, django_assert_num_queries):
    ben.write(0), ann.look()
    with django_assert_num_queries(1):
        assert ann.look(since=1).json()["version"] == 1


def test_a_second_device_is_company_only_while_both_have_the_game_open(stocked):
    laptop, client = Friend.starting("/play/", stocked()), Client()
    Device.objects.create(digest=identity.digest_of("phone"), player=laptop.game.player)
    client.cookies[identity.COOKIE] = "phone"
    phone = Friend(client, laptop.address)

    def company(*tabs):
        return [tab.hear(tab.post().text).get("company") for tab in tabs]

    assert company(laptop, laptop.twin("tab"), phone, laptop, laptop) == [
        None,
        None,
        "device",
        "device",
        None,
    ]
    Game.objects.update(updated=timezone.now() - timedelta(minutes=1))
    assert company(phone) == [None]
    laptop.write(0)
    assert phone.look().json() == {"version": 1, "isFinished": False}
