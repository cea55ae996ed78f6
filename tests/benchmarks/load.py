"""Real games over HTTP on loopback, against `ripple serve` as it comes. DATABASE_URL chooses the engine."""

import json
import random
import tempfile
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from statistics import median

import psutil

from solver.engine import Puzzle, solve
from solver.formats import to_link
from tests.benchmarks.report import figure, heading, p95
from tests.servers import Server, Visitor, scratch_database

SECONDS = 30
RAMP = range(150, 801, 50)
SHELVES = [(6, 5, "easy"), (8, 6, "medium"), (10, 6, "hard"), (10, 7, "expert"), (12, 6, "medium")]
WORST_INPUTS = [
    Puzzle.from_labels(12, 40, [square // 12 for square in range(480)]),
    Puzzle.from_labels(60, 60, [(square // 300, square % 60 // 6) for square in range(3600)]),
]
DUMP = (
    "import json; print(json.dumps({g.key: [g.senders, g.history_at, {s: m[0] for s, m in g.squares.items()}]"
    " for g in Game.objects.all()}))"
)


class Player(Visitor):
    """A move a second. One request in twenty is also a hint, and one in twenty a check."""

    def __init__(self, server, seed):
        super().__init__(server)
        self.rng, self.acknowledged, self.times, self.errors = random.Random(seed), {}, [], 0
        self.new_game(*self.rng.choice(SHELVES))
        self.answer = solve(self.puzzle).solution

    def play(self, start, seconds):
        offset = self.rng.random()
        for second in range(seconds):
            due = start + offset + second
            time.sleep(max(0, due - time.monotonic()))
            if time.monotonic() > start + 2 * seconds:
                return  # Hopelessly behind, and the run must end.
            # The last square stays empty, so that no game finishes.
            square = self.rng.choice(self.free[:-1])
            number = 0 if str(square) in self.acknowledged else self.answer[square]
            move = self.move("enter" if number else "erase", [square], number)
            try:
                status, _ = self.send([move], self.rng.choices(["moves", "hint", "check"], [18, 1, 1])[0])
            except (OSError, HTTPException):
                status = None
            # Counted from when the move was due, so that a slow server can't hide by slowing its players.
            self.times.append(1000 * (time.monotonic() - due))
            if status != 200:
                self.errors += 1
                return
            self.acknowledged[str(square)] = number
            self.acknowledged = {square: number for square, number in self.acknowledged.items() if number}

    def matches(self, stored):
        return stored[self.game.split("/")[2]] == [[[self.sender, self.seq]], self.seq, self.acknowledged]


def send_worst_inputs(server, puzzle, start, seconds):
    visitor = Visitor(server)
    visitor.request("GET", "/solver/")
    time.sleep(max(0, start - time.monotonic()))
    while time.monotonic() < start + seconds:
        status, *_ = visitor.request(
            "POST", "/solver/solve/", {"text": to_link(puzzle)}, **{"HX-Request": "true"}
        )
        assert status == 200, status


def megabytes(server):
    """Every process's resident memory, so that what they share is counted more than once."""
    total = 0
    for process in [root := psutil.Process(server.process.pid), *root.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


def run(server, count, seconds, solvers=0):
    players = [Player(server, seed) for seed in range(count)]
    for player in players:
        player.turn_to(server)  # The first have been idle long enough to be hung up on.
    start = time.monotonic() + 1
    threads = [threading.Thread(target=player.play, args=[start, seconds]) for player in players]
    for index in range(solvers):
        threads.append(
            threading.Thread(target=send_worst_inputs, args=[server, WORST_INPUTS[index % 2], start, seconds])
        )
    for thread in threads:
        thread.start()
    peak = 0
    while any(thread.is_alive() for thread in threads):
        peak = max(peak, megabytes(server))
        time.sleep(1)
    stored = json.loads(server.run("shell", "-v0", "-c", DUMP, check=True).stdout)
    for player in players:
        player.close()
    times = [elapsed for player in players for elapsed in player.times]
    faults = sum(player.errors or not player.matches(stored) for player in players)
    return times, faults, peak


def main(server):
    engine = "PostgreSQL" if server.environment["DATABASE_URL"] else "SQLite"
    for solvers, target in (0, 100), (4, 250):
        company = f", and {solvers} clients sending the worst solver inputs" if solvers else ""
        heading(f"Load on {engine}: 100 players for {SECONDS} s{company}")
        times, faults, peak = run(server, 100, SECONDS, solvers)
        figure(f"median of {len(times):,} requests", median(times), "ms")
        figure("p95", p95(times), "ms", target)
        figure("players with an error, or a move that the database lacks", faults, "", 0)
        figure("peak memory of all the server's processes", peak, "MB", None if solvers else 500)
    heading(f"Load on {engine}: more players, for 15 s each, until p95 passes 100 ms")
    for count in RAMP:
        times, faults, _ = run(server, count, 15)
        figure(f"{count} players, {faults} with an error or a lost move: p95", p95(times), "ms")
        if p95(times) > 100:
            break


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as database,
        Server(Path(folder), **database, RIPPLE_STOCKER="on", RIPPLE_WORKERS="") as running,
    ):
        main(running)
