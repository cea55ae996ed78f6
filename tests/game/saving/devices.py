"""A player's browsers and tabs, which run the page's own code on Node, and a server that can be restored."""

import json
import re
import secrets
from datetime import UTC, datetime
from itertools import count

from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from game.models import Daily, Device, Game, Player, StoredPuzzle
from game.moves.marks import mask_of
from game.players import identity
from game.saving.transcript import marks_of
from tests import servers
from tests.node import described

NAMES = count()
SQUARE = (
    r'class="square free" data-at="(\d+)"[^>]*?-number="(\d*)" data-notes="(.*?)"(?: data-places="(.*?)")?'
)
HOUR = 3_600_000


def news_in(text, now):
    """As static/js/play/news.js reads it."""
    squares = [
        [at, [int(number or 0), mask_of(map(int, notes.split())), 0, mask_of(map(int, places.split()))]]
        for at, number, notes, places in re.findall(SQUARE, text)
    ]
    return servers.news_in(text) | {"squares": squares, "heard": now}


def back_up():
    """Gives a function that puts the game's tables back as they are now."""
    rows = {model: list(model.objects.values()) for model in apps.get_app_config("game").get_models()}

    @transaction.atomic
    def restore():
        for model, kept in rows.items():
            connection.cursor().execute(f"DELETE FROM {model._meta.db_table}")
            for row in kept:
                model(**row).save_base(raw=True, force_insert=True)

    return restore


class World:
    """One player and today's puzzle, on a clock that goes on by a second with each event."""

    ms = 1_800_000_000_000

    def __init__(self, call):
        self.call, self.stored, self.player = call, StoredPuzzle.objects.get(), Player.objects.create()
        self.day = self.now().date()
        Daily.objects.get_or_create(day=self.day, puzzle=self.stored)
        self.puzzle = puzzle = self.stored.parsed
        self.free = [s for s in puzzle.squares if not puzzle.givens[s] and len(puzzle.room_at(s)) >= 3]

    @classmethod
    def now(cls):
        return datetime.fromtimestamp(cls.ms / 1000, UTC)

    def tick(self):
        World.ms += 1000
        return World.ms

    @property
    def game(self):
        return Game.objects.get(player=self.player)

    def marks(self):
        return json.loads(json.dumps(marks_of(self.game)))

    def numbers(self):
        """By each square's place in `free`."""
        marks = marks_of(self.game)
        return {place: marks[s].number for place, s in enumerate(self.free) if s in marks and marks[s].number}


class Browser:
    """It has today's puzzle, under a key of its own if it is to begin that offline."""

    def __init__(self, world, clock_error=0, *, begins_offline=False):
        self.world, self.name, self.clock_error = world, f"device{next(NAMES)}", clock_error
        self.client, self.made, self.begins_offline = Client(), [], begins_offline
        self.client.cookies[identity.COOKIE] = self.name
        Device.objects.create(digest=identity.digest_of(self.name), player=world.player)
        if begins_offline:
            self.key = secrets.token_hex(8)
            source = f"/offline/{self.key}/{world.stored.slug}/{world.day}/"
        else:
            source = self.client.post("/daily/").url
            self.key = source.split("/")[2]
        self.kept_page = self.client.get(source).text

    def now(self):
        return self.world.tick() + self.clock_error


class FriendsBrowser(Browser):
    """Somebody else's, who has joined the game."""

    def __init__(self, world, host, clock_error):
        self.world, self.name, self.clock_error = world, f"device{next(NAMES)}", clock_error
        self.client, self.made, self.begins_offline = Client(), [], False
        link = re.search(
            r"/join/\w+/", host.client.post(f"/play/{host.key}/together/", {"do": "invite"}).text
        )
        self.client.get(link[0])
        page = self.client.post(link[0], follow=True)
        self.key, self.kept_page = page.request["PATH_INFO"].split("/")[2], page.text


class Tab:
    def __init__(self, browser, *, from_the_cache=False):
        self.browser, self.world, self.name = browser, browser.world, f"tab{next(NAMES)}"
        self.address = f"/play/{browser.key}/"
        reply = None if from_the_cache else browser.client.get(self.address)
        is_fresh = reply and reply.status_code == 200
        news = news_in(reply.text if is_fresh else browser.kept_page, browser.now())
        is_untouched = self.call("open", browser.name, browser.key, described(self.world.puzzle), news)
        if is_untouched and browser.begins_offline:
            self.make({"do": "begin", "east": 0})

    def call(self, function, *values):
        return self.world.call(function, self.name, *values)

    def make(self, move):
        if name := self.call("play", move, self.browser.now()):
            self.browser.made.append(name)
        return name

    def play(self, do, place=0, number=0):
        self.make({"do": do, "squares": [self.world.free[place]], "number": number})

    def solve(self):
        """As with no connection, so that the page judges the board by itself."""
        puzzle, answer = self.world.puzzle, self.world.stored.answer
        for number in set(answer):
            self.make(
                {
                    "do": "enter",
                    "squares": [s for s in puzzle.squares if answer[s] == number],
                    "number": number,
                }
            )
        return self.make({"do": "finish", "marks": self.call("marks")})

    def request(self):
        return self.call("request", self.browser.now())

    def deliver(self, request):
        """Gives the reply, for `land`."""
        reply = self.browser.client.post(f"{self.address}moves/", request | {"now": self.browser.now()})
        headers = "\r\n".join(f"{name.lower()}: {value}" for name, value in reply.items())
        return (
            reply.status_code,
            headers,
            reply.status_code == 200 and news_in(reply.text, self.browser.now()),
        )

    def land(self, request, reply):
        return self.call("land", json.loads(request["moves"]), *reply)

    def sync(self):
        """Gives the news, if the moves were taken."""
        while self.land(request := self.request(), reply := self.deliver(request)):
            pass
        return reply[2]

    @property
    def waiting(self):
        return json.loads(self.request()["moves"])
