"""Joining a party, leaving it, and what it may see."""

import pytest
from django.core.management import call_command
from django.test import Client

from game.models import Game, Party, Player, Seat
from game.my_data.belongings import join
from tests.game.sets.people import press
from tests.game.together.friends import Friend


def test_a_link_shows_the_givens_and_stores_nothing(ann, stranger):
    ann.write(0)
    page = stranger.get(ann.link())
    assert "Ann" in page.text and ann.key not in page.text and page["X-Robots-Tag"] == "noindex"
    assert 'free" data-at' in page.text and Player.objects.count() == 1
    assert page.text.count('data-number=""') == len(ann.free)


def test_a_guest_finds_the_board_as_it_stands_and_gets_nothing_else(ann):
    ann.write(0, ms=5000), ann.post(endpoint="hint")
    other = Friend.starting("/daily/", client=ann.client)
    ben = ann.invite()
    assert (ben.written, ben.game.elapsed_ms, ben.game.hints_used) == ([0], 5000, 1)
    assert ben.names == ["Ann", "Player 2"]
    for game in ann, other:
        assert ben.client.get(game.address).status_code == 404
        for part in "moves", "presence", "together", "together/next", "remove":
            fields = ben.fields() | {"look": '{"since": 0}'}
            assert ben.client.post(f"{game.address}{part}/", fields).status_code == 404
    assert len(ben.client.get("/games/download/").json()["games"]) == 1


def test_the_link_leads_whoever_is_in_to_their_own_game_and_two_taps_take_one_seat(ann, ben):
    assert [each.client.get(ann.link()).url for each in (ann, ben)] == [ann.address, ben.address]
    tap = press(nickname="Cy")
    assert Client().post(ann.link(), tap).url == Client().post(ann.link(), tap).url
    assert ann.names == ["Ann", "Ben", "Cy"]


def test_eight_fit_and_each_has_a_shape_of_their_own(ann):
    guests = [ann.invite() for _ in range(7)]
    assert "it takes eight people" in Client().post(ann.link(), press()).text
    assert Player.objects.count() == 8
    guests[2].sheet("leave"), ann.invite()
    assert sorted(person["shape"] for person in ann.look().json()["people"]) == list(range(1, 9))


@pytest.mark.parametrize(
    ("nickname", "problem"), [("ANN", "is taken"), ("you", "is taken"), ("x" * 25, "at most 24")]
)
def test_a_nickname_is_short_and_not_anothers(ann, ben, stranger, nickname, problem):
    assert problem in stranger.post(ann.link(), press(nickname=nickname)).text
    assert problem in ben.sheet("rename", nickname=nickname)
    assert ann.names == ["Ann", "Ben"]


def test_a_nickname_stays_text(ann, stranger):
    guest = ann.invite('"><i>{x}')
    pages = [ann.sheet(), stranger.get(ann.link()).text, ann.solve().text]
    for page in *pages, ann.client.get(f"{ann.address}review/").text:
        assert "&quot;&gt;&lt;i&gt;{x}" in page and "<i>{x}" not in page
    assert guest.names[1] == '"><i>{x}'


def test_only_the_host_has_the_link_and_can_stop_it_or_remove_somebody(ann, ben, stranger):
    link = ann.link()
    assert [ben.link(do, seat=ann.game.seat.pk) for do in ("invite", "stop", "remove")] == [None] * 3
    assert (ann.link(), ann.names) == (link, ["Ann", "Ben"])
    assert ann.link("stop") is None and ann.link() is None
    assert stranger.get(link).status_code == stranger.post(link, press()).status_code == 404
    ben.write(0)
    assert ann.written == [0] and ann.link("new-link") not in (link, None)


def test_whoever_is_removed_keeps_the_board_and_cannot_touch_the_others_or_come_back(ann, ben):
    link = ann.link()
    ben.write(0), ann.write(1)
    assert ann.link("remove", seat=ben.game.seat.pk) != link
    ben.play("undo"), ben.write(2), ann.write(3)
    assert (ann.written, ben.written) == ([0, 1, 3], [1, 2])
    assert (ann.names, ben.names, ben.client.get(link).status_code) == (["Ann"], [], 404)
    assert "Former players" in ben.solve().text and not ann.game.finished


@pytest.mark.parametrize("is_solved", [False, True])
@pytest.mark.parametrize("address", ["{}remove/", "/games/delete/"])
def test_deleting_takes_my_name_and_leaves_the_others_their_game(ann, ben, address, is_solved):
    cy = ann.invite("Cy")
    ann.write(0), ben.write(1)
    if is_solved:
        cy.solve()
    ann.client.post(address.format(ann.address), press(confirm="on"))
    assert not Game.objects.filter(key=ann.key).exists()
    assert ben.names == ["Ben", "Cy"] and ben.link("") and ann.roomy[0] in ben.entries
    cy.solve()
    review = ben.client.get(f"{ben.address}review/").text
    assert "Ann" not in review and "Former players" in review and "Cy" in review


def test_a_party_is_gone_once_nobody_could_come(ann, ben):
    ann.sheet("stop"), ben.sheet("leave")
    assert not Party.objects.exists() and "company" not in ann.hear(ann.post().text)
    ann.link(), ann.client.post(f"{ann.address}remove/", press())
    assert not Party.objects.exists()
    ben.link(), Seat.objects.all().delete(), call_command("prune")
    assert not Party.objects.exists()


def test_a_key_that_joins_two_of_a_party_leaves_their_games_in_step(stocked):
    stocked()
    ann = Friend.starting("/daily/")
    ann.write(0)
    phone, cy = ann.invite("Phone"), ann.invite("Cy")
    join(ann.game.player, phone.game.player)
    phone.write(1), cy.write(2)
    assert ann.written == phone.written == cy.written == [0, 1, 2]


def test_the_download_has_my_nickname_and_not_the_others(ann, ben):
    download = ben.client.get("/games/download/")
    (game,) = download.json()["games"]
    assert (game["together"], game["nickname"], "Ann" in download.text) == (True, "Ben", False)
