"""Games on loopback against `ripple serve`, and a bare Django view. DATABASE_URL chooses the engine."""

import copy
import json
import resource
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks import greedy
from tests.benchmarks.crowd import Player, play_together
from tests.benchmarks.report import figure, heading, p95
from tests.servers import Server, scratch_database

ROOT = Path(__file__).parents[2]
SECONDS = 10
FEWEST, GROWTH, MOST = 200, 1.15, 5000
ROUNDS = 3
DUMP = (
    "import json; print(json.dumps({g.key: [g.senders, g.history_at, {s: m[0] for s, m in g.squares.items()}]"
    " for g in Game.objects.all()}))"
)


class Site:
    """A server, and the players who have joined it so far."""

    def __init__(self, server):
        self.server, self.players = server, []

    def processes(self):
        return [root := psutil.Process(self.server.process.pid), *root.children(recursive=True)]

    def total(self, measure):
        total = 0
        for process in self.processes():
            with suppress(psutil.Error):
                total += measure(process)
        return total

    def cpu_seconds(self):
        """Of the processes that serve. The stocker takes only what is left over."""
        return self.total(
            lambda process: 0 if "keep_stocked" in process.cmdline() else sum(process.cpu_times()[:2])
        )

    def megabytes(self):
        """Every process's resident memory, so that what they share is counted more than once."""
        return self.total(lambda process: process.memory_info().rss) / 2**20

    def join(self, count):
        self.players += [Player(self.server, seed) for seed in range(len(self.players), count)]
        return self.players[:count]

    def play(self, count, seconds=SECONDS):
        """Each move's time, and the server's processor time for one, in milliseconds."""
        players = self.join(count)
        before = self.cpu_seconds()
        times = play_together(players, seconds)
        return times, 1000 * (self.cpu_seconds() - before) / len(times)

    def faults(self):
        stored = json.loads(self.server.run("shell", "-v0", "-c", DUMP, check=True).stdout)
        return sum(bool(player.errors) or not player.matches(stored) for player in self.players)

    @contextmanager
    def watching_memory(self):
        readings, is_over = [], threading.Event()

        def watch():
            while not is_over.wait(0.1):
                readings.append(self.megabytes())

        threading.Thread(target=watch, daemon=True).start()
        yield readings
        is_over.set()


@contextmanager
def serving(source=ROOT):
    """As it comes, with its limits on. Each player has an address of their own."""
    settings = {
        "RIPPLE_STOCKER": "on",
        "RIPPLE_WORKERS": "",
        "RIPPLE_RATE_LIMITS": "on",
        "RIPPLE_PROXIES": "1",
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as database,
        Server(Path(folder), **database, **settings, PYTHONPATH=str(source)) as server,
    ):
        yield Site(server)


class BareServer(Server):
    """Granian, with as many processes as `ripple serve` has."""

    def launch(self):
        options = ["--interface=wsgi", "--workers=2", "--blocking-threads=4", f"--port={self.port}"]
        command = [sys.executable, "-m", "granian", *options, "tests.benchmarks.bare:application"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)


def against_a_bare_view(engine, site):
    """They take turns, with the same players sending the same requests."""
    heading(f"Load on {engine}: the server's CPU time for a move, with {FEWEST} players, median of {ROUNDS}")
    with BareServer(site.server.folder) as server:
        bare = Site(server)
        bare.players = list(map(copy.copy, site.join(FEWEST)))
        for player in bare.players:
            player.port = server.port
        costs = [[each.play(FEWEST)[1] for each in (site, bare)] for _ in range(ROUNDS)]
    ours, least = map(median, zip(*costs, strict=True))
    figure("Ripple", ours, "ms")
    figure("a bare Django view", least, "ms")
    figure("Ripple against that", ours / least, "×")


def most_players(engine, site):
    """More players each time, until the p95 has passed 100 ms twice running."""
    heading(f"Load on {engine}: players at a move a second, for {SECONDS} s each time")
    count, misses, held, its_p95 = FEWEST, 0, 0, 0
    while misses < 2 and count <= MOST:
        times, cost = site.play(count)
        figure(f"{count} players, {cost:.2f} ms of CPU a move: p95", p95(times), "ms")
        misses = 0 if p95(times) < 100 else misses + 1
        if misses and count > (nearer := round(held * GROWTH)) > 0:
            count, misses = nearer, 0  # A long stride went too far.
        elif not misses:
            held, its_p95 = count, p95(times)
            count = round(count * (1.5 if cost * count < 500 else GROWTH))  # Long while it is at ease.
    figure("most players with a p95 under 100 ms", held, "")
    figure("the p95 with that many", its_p95, "ms")
    figure("players with an error, or a lost move", site.faults(), "", 0)


def beside_a_greedy_client(engine, site):
    heading(f"Load on {engine}: 100 players for 30 s")
    with site.watching_memory() as readings:
        times, _ = site.play(100, 30)
    figure("p95", p95(times), "ms", 100)
    figure("peak memory of all the server's processes", max(readings), "MB", 500)
    if not greedy.LARGEST.exists():
        heading("The greedy client is SKIPPED, since its puzzle is not in ../shared/puzzles")
        return
    heading(f"Load on {engine}: the same, and one client sending the worst requests on eight connections")
    _beside(site, [])
    heading(f"Load on {engine}: the same, and the costliest pictures, each on a connection of its own")
    _beside(site, greedy.costliest_pictures())


def beside_costly_pictures(engine, site):
    heading(f"Load on {engine}: 100 players, and one client sending only the costliest pictures")
    _beside(site, greedy.costliest_pictures(), only_pictures=True)


def _beside(site, pictures, **options):
    with site.watching_memory() as readings, ThreadPoolExecutor(1) as other:
        statuses = other.submit(greedy.be_greedy, site.server, 30, pictures, **options)
        times, _ = site.play(100, 30)
        print(f"  its answers, by status: {dict(statuses.result())}")
    figure(f"the others' median of {len(times):,} requests", median(times), "ms")
    figure("the others' p95", p95(times), "ms", 250)
    figure("peak memory of all the server's processes", max(readings), "MB", 600)
    figure("players with an error, or a lost move", site.faults(), "", 0)


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving() as site:
        engine = "PostgreSQL" if site.server.environment["DATABASE_URL"] else "SQLite"
        beside_a_greedy_client(engine, site)
    if greedy.LARGEST.exists():
        with serving() as site:
            beside_costly_pictures(engine, site)
    with serving() as site:
        against_a_bare_view(engine, site)
        most_players(engine, site)


if __name__ == "__main__":
    main()
