"""Every button is safe to press twice, even when the first reply, and its cookie, never arrives."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection
from django.test import Client

from game.guide.diagrams import EXAMPLE
from game.models import Device, Game, Key, Player, StoredPuzzle
from solver.formats import to_link
from tests.game.my_data.keys import key_on


def form_on(page, action):
    """The hidden fields of the page's first form that posts there."""
    form = re.search(f'<form method="post"{action}.*?</form>', page.text, re.S)[0]
    return dict(re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', form))


def double_tap(client, address, fields):
    """Both taps leave before either is answered, and the browser heeds only the second's reply."""

    def tap(browser):
        try:
            return browser.post(address, fields)
        finally:
            connection.close()

    abandoned = Client()
    abandoned.cookies = deepcopy(client.cookies)
    with ThreadPoolExecutor(2) as taps:
        return list(taps.map(tap, [abandoned, client]))[1]


@pytest.fixture
def buttons(transactional_db, stocked, client):
    choice = stocked(count=2)
    stocked(8, 5, "easy", count=2)  # On a Tuesday, one of them is the daily puzzle.
    shared = StoredPuzzle.objects.first().get_absolute_url()
    return {
        "Play now": lambda: ("/play/", form_on(client.get("/"), ' action="/play/"')),
        "New Puzzle": lambda: ("/play/", form_on(client.get("/play/"), "") | choice),
        "daily": lambda: ("/daily/2026-01-06/", form_on(client.get("/daily/2026-01-06/"), "")),
        "shared": lambda: (shared, form_on(client.get(shared), "")),
        "Play this": lambda: (
            "/play/import/",
            form_on(client.post("/solver/solve/", {"text": to_link(EXAMPLE)}), ' action="/play/import/"'),
        ),
    }


@pytest.mark.parametrize("is_known", [False, True], ids=["newcomer", "player"])
@pytest.mark.parametrize("name", ["Play now", "New Puzzle", "daily", "shared", "Play this"])
def test_a_double_tap_starts_one_game(buttons, client, name, is_known):
    if is_known:
        client.post("/play/", {"size": 8, "biggest_room": 5, "difficulty": "easy"})
        Game.objects.all().delete()
    reply = double_tap(client, *buttons[name]())
    assert (Player.objects.count(), reply.url) == (1, Game.objects.get().get_absolute_url())
    assert client.get(reply.url).status_code == 200


def test_another_press_or_another_choice_starts_another_game(buttons, client):
    address, fields = buttons["New Puzzle"]()
    games = [
        client.post(address, each).url for each in (fields, fields | {"size": 8}, buttons["New Puzzle"]()[1])
    ]
    assert len(set(games)) == 3


def test_one_page_pressed_in_two_browsers_makes_two_players(buttons, client, stranger):
    address, fields = buttons["Play now"]()
    stranger.get("/")
    assert client.post(address, fields).url != stranger.post(address, fields).url
    assert Player.objects.count() == 2


@pytest.mark.parametrize("has_games", [False, True])
def test_a_double_tap_on_making_a_key_or_on_using_it_brings_the_games(buttons, client, stranger, has_games):
    game = client.post(*buttons["Play now"]()).url
    if has_games:
        stranger.post("/play/import/", {"text": to_link(EXAMPLE)})
    double_tap(client, "/key/", form_on(client.get("/key/"), ' class="actions"'))
    fields = form_on(stranger.get("/key/use/"), ' action="/key/use/"') | {"key": key_on(client)}
    assert double_tap(stranger, "/key/use/", fields).url == "/games/"
    counts = [model.objects.count() for model in (Player, Device, Key)]
    assert (stranger.get(game).status_code, counts) == (200, [1, 2, 1])


def test_a_double_tap_on_delete_everything(buttons, client):
    client.post(*buttons["Play now"]())
    assert double_tap(client, "/games/delete/", {}).url == "/games/"
    assert not Player.objects.exists()
