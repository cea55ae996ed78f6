"""Pairs on loopback, who ask for news as static/js/together/ does. DATABASE_URL chooses the engine."""

import asyncio
import json
import re
import secrets
import time
from contextlib import suppress
from statistics import median

from tests.benchmarks.crowd import Line, Player
from tests.benchmarks.load import serving
from tests.benchmarks.report import figure, heading, p95
from tests.servers import news_in

PAIRS, SECONDS, GAP = 100, 30, 3
PAUSE, SHORTEST_GAP = 0.9, 0.3


class Friend(Player):
    """It selects a square, and writes there a second later. The two keep to alternate squares."""

    def __init__(self, server, seed, host=None):
        self.host, self.unseen, self.delays, self.since, self.selected = host, {}, [], 0, None
        super().__init__(server, seed)
        self.free = self.free[bool(host) :: 2]
        if host:
            self.other, host.other = host, self

    def new_game(self, *shelf):
        if self.host:
            self.request("GET", self.host.link)
            self.open_game(self.request("POST", self.host.link, {"press": secrets.token_hex(12)}))
        else:
            super().new_game(*shelf)
            sheet = self.request("POST", f"{self.game}together/", {"do": "invite"})[1]
            self.link = re.search(r"/join/\w+/", sheet)[0]

    async def play(self, start):
        self.stirred, self.in_flight, self.end = asyncio.Event(), asyncio.Lock(), start + SECONDS + GAP
        await asyncio.sleep(offset := GAP * self.rng.random())
        connect = asyncio.get_running_loop().create_connection
        (_, self.line), (_, for_news) = [await connect(Line, "127.0.0.1", self.port) for _ in range(2)]
        async with asyncio.TaskGroup() as self.tasks:
            self.tasks.create_task(self._poll(for_news))
            for second in range(0, SECONDS, GAP):
                await asyncio.sleep((due := start + offset + second) - 1 - time.monotonic())
                self.selected = [square := self.rng.choice(self.free[:-1])]
                self.stirred.set()
                await asyncio.sleep(due - time.monotonic())
                number = 0 if str(square) in self.acknowledged else self.answer[square]
                move = self.move("enter" if number else "erase", [square], number, ms=1000 * GAP)
                self.other.unseen[self.seq] = due
                await self._send([move])
                self.acknowledged = {
                    s: n for s, n in (self.acknowledged | {str(square): number}).items() if n
                }

    async def _poll(self, line):
        while (asked := time.monotonic()) < self.end:
            look, self.selected = {"since": self.since, "selected": self.selected, "pointed": None}, None
            self.stirred.clear()
            if text := await self.post(line, "presence", {"protocol": 3, "look": json.dumps(look)}):
                self.since = json.loads(text)["version"]
                if self.since > self.version:
                    self.tasks.create_task(self._send([]))
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stirred.wait(), PAUSE)
            await asyncio.sleep(asked + SHORTEST_GAP - time.monotonic())

    async def _send(self, moves):
        async with self.in_flight:
            if text := await self.post(self.line, "moves", self.fields(moves)):
                self.hear(text)
                applied = news_in(text)["applied"].get(self.other.sender, 0)
                seen = [seq for seq in self.unseen if seq <= applied]
                self.delays += [time.monotonic() - self.unseen.pop(seq) for seq in seen]

    def matches(self, stored):
        senders, _, squares = stored[self.game.split("/")[2]]
        both = {each.sender: each.seq for each in (self, self.other)}
        return (dict(senders), squares) == (both, self.acknowledged | self.other.acknowledged)


async def _everybody(friends):
    start = time.monotonic() + 1.5 + GAP
    await asyncio.wait_for(asyncio.gather(*(each.play(start) for each in friends)), SECONDS + 60)


if __name__ == "__main__":
    heading(f"Together: {PAIRS} pairs for {SECONDS} s, and each player makes a move every {GAP} s")
    with serving() as site:
        hosts = [Friend(site.server, seed) for seed in range(PAIRS)]
        site.players = [*hosts, *(Friend(site.server, PAIRS + seed, each) for seed, each in enumerate(hosts))]
        before, began = site.cpu_seconds(), time.monotonic()
        asyncio.run(_everybody(site.players))
        cores = (site.cpu_seconds() - before) / (time.monotonic() - began)
        delays = [delay for each in site.players for delay in each.delays]
        figure(f"from a move to the other's board, median of {len(delays):,}", median(delays), "s")
        figure("p95", p95(delays), "s", 1.5)
        figure("moves that the other never saw", sum(len(each.unseen) for each in site.players), "", 0)
        figure("players with an error, or a lost move", site.faults(), "", 0)
        figure("the server's use of the processor", cores, "cores")
