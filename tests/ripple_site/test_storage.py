"""What one client may add to the database in a day."""

import secrets

import pytest
from django.test import Client

from game.guide.diagrams import EXAMPLE
from game.models import Change, Game
from ripple_site.limits import accounts, admission, storage
from ripple_site.models import Usage
from solver.formats import to_link
from tests.game.tabs import Tab


@pytest.fixture(autouse=True)
def small_allowances(db, monkeypatch):
    monkeypatch.setattr(admission, "thread_time", lambda: 0)
    monkeypatch.setattr(accounts, "STORAGE", accounts.STORAGE._replace(browser=50_000, address=150_000))
    monkeypatch.setattr(accounts, "_COUNTED_EVERY_BYTES", 5000)


@pytest.fixture
def new_tab():
    """All of them reach one web process."""
    handler = Client().handler

    def open_one(address="192.0.2.1"):
        client = Client(REMOTE_ADDR=address)
        client.handler = handler
        response = client.post("/play/import/", {"text": to_link(EXAMPLE)})
        return Tab(client, response.url) if response.status_code == 302 else None

    return open_one


def flood(tab):
    """Gives the refusal."""
    for _ in range(20):
        tab.client.cookies["csrftoken"] = secrets.token_hex(16)
        if (response := tab.request([tab.move("checkpoint") for _ in range(50)])).status_code != 200:
            return response
        tab.hear(response.text)
    pytest.fail("it was never refused")


def test_a_browser_is_held_to_its_share_whatever_its_token_and_its_classmates_play_on(new_tab):
    refusal = flood(greedy := new_tab())
    assert (refusal.status_code, 86_000 < int(refusal["Retry-After"]) <= 86_400) == (429, True)
    assert "Ripple-Refusal" not in refusal, "its moves wait"
    assert greedy.game.version == Change.objects.count() < 50_000 / 100
    new_tab().play("fill")
    greedy.post(endpoint="check")
    assert greedy.client.post("/games/delete/").status_code == 302 and Game.objects.count() == 1


def test_an_address_is_held_to_its_share_however_many_players_it_makes(new_tab):
    for _ in range(5):
        if tab := new_tab():
            flood(tab)
    assert new_tab() is None and Change.objects.count() < 150_000 / 100
    new_tab("192.0.2.2").play("fill")


def test_another_process_finds_out_and_the_next_day_is_a_new_one(new_tab, monkeypatch):
    flood(tab := new_tab())
    before, tab.client.handler = tab.game.version, Client().handler
    flood(tab)
    assert tab.game.version == before + 50
    Usage.objects.update(expires=tab.game.started)
    monkeypatch.setattr(accounts, "monotonic", lambda: 10**12)
    for _ in range(3):
        tab.post([tab.move("checkpoint") for _ in range(50)])


def test_a_class_of_thirty_can_make_a_move_a_second_for_eight_hours(new_tab, monkeypatch):
    monkeypatch.undo()
    tab, weights = new_tab(), []
    tab.sender = "a" * 21
    weigh = storage._bytes_of
    monkeypatch.setattr(storage, "_bytes_of", lambda row: weights.append(weigh(row)) or weights[-1])
    tab.play("note", [tab.roomy[-1]], 3)
    assert 0 < 8 * 3600 * sum(weights) < min(accounts.STORAGE.browser, accounts.STORAGE.address / 30)
