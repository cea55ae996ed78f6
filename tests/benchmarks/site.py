"""The site in this process, on a scratch database, for timing requests without a network."""

import os
from contextlib import contextmanager
from gzip import decompress

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client

from tests.benchmarks.report import milliseconds
from tests.servers import Sender, scratch_database

SHELF = {"size": 10, "biggest_room": 6, "difficulty": "hard"}


@contextmanager
def scratch_site():
    with scratch_database() as database:
        os.environ.update(database, DJANGO_SETTINGS_MODULE="tests.settings", RIPPLE_RATE_LIMITS="off")
        django.setup()
        call_command("prepare")
        yield
        connection.close()


class TimedPlayer:
    """Each method makes one request, through all the middleware, and gives its time in milliseconds."""

    def __init__(self):
        self.client = Client(headers={"Accept-Encoding": "gzip"})

    def request(self, method, address, fields=None):
        def send():
            self.response = getattr(self.client, method)(address, fields)

        elapsed = milliseconds(send)
        assert self.response.status_code in (200, 302), self.response
        return elapsed

    def new_game(self, fields=SHELF, address="/play/"):
        from game.models import Game

        elapsed = self.request("post", address, fields)
        self.game, self.moves = Game.objects.get(key=self.response.url.split("/")[2]), 0
        self.sender = Sender("bench")
        self.puzzle = self.game.puzzle.parsed
        self.free = [square for square in self.puzzle.squares if not self.puzzle.givens[square]]
        return elapsed

    @property
    def text(self):
        content = self.response.content
        return (decompress(content) if self.response.has_header("Content-Encoding") else content).decode()

    def enter(self, square, number):
        return self.play(do="enter", squares=[square], number=number)

    def play(self, **what):
        self.moves += 1
        return self.send([self.sender.move(**what)])

    def send(self, moves, endpoint="moves", **fields):
        address = f"{self.game.get_absolute_url()}{endpoint}/"
        elapsed = self.request("post", address, self.sender.fields(moves, **fields))
        self.sender.hear(self.text)
        return elapsed

    def move(self):
        """One that changes the board: 1s in the first few squares, then 2s, and round again."""
        squares = [square for square in self.free if len(self.puzzle.room_at(square)) > 1][:10]
        lap, index = divmod(self.moves, len(squares))
        return self.enter(squares[index], 1 + lap % 2)
