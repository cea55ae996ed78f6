"""Players on loopback, light enough that the server gets nearly all of the processor."""

import asyncio
import random
import re
import time
from functools import cache
from gzip import decompress
from urllib.parse import urlencode

from solver.engine import solve
from tests.servers import Visitor

SHELVES = [(6, 5, "easy"), (8, 6, "medium"), (10, 6, "hard"), (10, 7, "expert"), (12, 6, "medium")]

_answer = cache(lambda puzzle: solve(puzzle).solution)


class Line(asyncio.Protocol):
    """One kept connection, for one request at a time."""

    def connection_made(self, transport):
        self.transport, self.data, self.reply = transport, b"", None

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_result((0, b""))

    def data_received(self, data):
        self.data += data
        head, is_whole, body = self.data.partition(b"\r\n\r\n")
        if is_whole and len(body) >= int(re.search(rb"(?i)content-length: (\d+)", head)[1]):
            self.data = b""
            self.reply.set_result((int(head[9:12]), decompress(body) if body[:2] == b"\x1f\x8b" else body))

    def ask(self, request):
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.reply


class Player(Visitor):
    """A move a second. One request in twenty is also a hint, and one in twenty a check."""

    def __init__(self, server, seed):
        super().__init__(server, address=f"10.0.{seed // 256}.{seed % 256}")
        self.port, self.rng, self.acknowledged, self.errors = server.port, random.Random(seed), {}, 0
        self.new_game(*self.rng.choice(SHELVES))
        self.answer = _answer(self.puzzle)
        self.close()

    async def play(self, start, seconds, gap, times):
        loop = asyncio.get_running_loop()
        offset = gap * self.rng.random()
        await asyncio.sleep(offset)
        transport, line = await loop.create_connection(Line, "127.0.0.1", self.port)
        for second in range(0, seconds, gap):
            due = start + offset + second
            await asyncio.sleep(due - time.monotonic())
            if self.errors or time.monotonic() > start + seconds + 3:
                break  # Hopelessly behind, and the run must end.
            await self._move(line)
            # Counted from when the move was due, so that a slow server can't hide by slowing its players.
            times.append(1000 * (time.monotonic() - due))
        transport.close()

    async def _move(self, line):
        # The last square stays empty, so that no game finishes.
        square = self.rng.choice(self.free[:-1])
        number = 0 if str(square) in self.acknowledged else self.answer[square]
        fields = self.fields([self.move("enter" if number else "erase", [square], number, ms=1000)])
        if text := await self.post(line, self.rng.choices(["moves", "hint", "check"], [18, 1, 1])[0], fields):
            self.hear(text)
            self.acknowledged = {s: n for s, n in (self.acknowledged | {str(square): number}).items() if n}

    async def post(self, line, endpoint, fields):
        """The reply, or nothing after an error."""
        body = urlencode(fields)
        headers = self.headers | {
            "Content-Length": len(body),
            "Accept-Encoding": "gzip",
            "HX-Request": "true",
        }
        lines = [f"POST {self.game}{endpoint}/ HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        status, text = await line.ask("\r\n".join([*lines, "", body]).encode())
        self.errors += status != 200
        return text.decode() if status == 200 else ""

    def matches(self, stored):
        return stored[self.game.split("/")[2]] == [[[self.sender, self.seq]], self.seq, self.acknowledged]


def play_together(players, seconds, gap=1):
    """The time of every move, in milliseconds. `gap` is the seconds between one player's moves."""

    async def everybody():
        start = time.monotonic() + 1.5
        await asyncio.gather(*(player.play(start, seconds, gap, times) for player in players))

    times = []
    asyncio.run(asyncio.wait_for(everybody(), seconds + 60))
    return times
