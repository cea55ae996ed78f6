import json
from functools import cache

import pytest
from django.test import Client

from game.models import Game, StoredPuzzle
from game.moves import marks
from game.stock import inventory
from solver.engine.techniques import Difficulty
from solver.generator import generate
from solver.generator.shelves import Shelf
from tests.servers import Sender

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


class Tab(Sender):
    """One page open on a game."""

    def __init__(self, client, address, sender="tab"):
        super().__init__(sender)
        self.client, self.address = client, address
        stored = StoredPuzzle.objects.get(games__key=address.split("/")[2])
        self.puzzle, self.answer = stored.parsed, stored.answer
        self.free = [square for square in self.puzzle.squares if not self.puzzle.givens[square]]
        self.roomy = [square for square in self.free if len(self.puzzle.room_at(square)) >= 3]

    @property
    def game(self):
        return Game.objects.get(key=self.address.split("/")[2])

    @property
    def entries(self):
        return {
            square: mark.number for square, mark in marks.from_json(self.game.squares).items() if mark.number
        }

    @property
    def notes(self):
        return marks.notes_of(marks.from_json(self.game.squares))

    def twin(self, sender):
        return Tab(self.client, self.address, sender)

    def post(self, moves=(), endpoint="moves", **fields):
        fields = {"moves": json.dumps(moves), "version": self.game.version} | fields
        response = self.client.post(f"{self.address}{endpoint}/", fields, headers={"HX-Request": "true"})
        assert response.status_code == 200
        return response

    def play(self, *arguments, **options):
        return self.post([self.move(*arguments, **options)])

    def wrong_number(self, square):
        return self.answer[square] % len(self.puzzle.room_at(square)) + 1

    def solve(self, ms=0):
        moves = [self.move("enter", [square], self.answer[square]) for square in self.free]
        return self.post([*moves, self.move("tick", ms=ms)], "check")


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
