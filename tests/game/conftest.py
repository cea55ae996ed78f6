from functools import cache

import pytest
from django.test import Client

from game.stock import inventory
from solver.engine.techniques import Difficulty
from solver.generator import generate
from solver.generator.shelves import Shelf
from tests.game.tabs import Tab

made = cache(generate)


@pytest.fixture
def stocked(db):
    """Puts puzzles on a shelf, and gives the form's fields for it."""

    def put(size=6, biggest_room=5, difficulty="easy", count=1):
        for seed in range(count):
            one = made(Shelf(size, size, biggest_room, Difficulty(difficulty)), seed)
            inventory.store(one.puzzle, one.solution, one.grade)
        return {"size": size, "biggest_room": biggest_room, "difficulty": difficulty}

    return put


@pytest.fixture
def open_tab(client):
    def post(address, fields=None, client=client):
        response = client.post(address, fields)
        assert response.status_code == 302, response.text
        return Tab(client, response.url)

    return post


@pytest.fixture
def tab(stocked, open_tab):
    return open_tab("/play/", stocked())


@pytest.fixture
def stranger():
    return Client()
