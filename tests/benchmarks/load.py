"""Real games on loopback against `ripple serve`, beside release 1. DATABASE_URL chooses the engine."""

import io
import json
import resource
import subprocess
import tarfile
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks import greedy
from tests.benchmarks.crowd import Player, play_together
from tests.benchmarks.report import figure, heading, p95
from tests.servers import Server, scratch_database

RELEASE_1 = "9523058"
ROOT = Path(__file__).parents[2]
SECONDS = 10
FEWEST, GROWTH, MOST = 100, 1.15, 5000
DUMP = (
    "import json; print(json.dumps({g.key: [g.senders, g.history_at, {s: m[0] for s, m in g.squares.items()}]"
    " for g in Game.objects.all()}))"
)


class Site:
    """A server, and the players who have joined it so far."""

    def __init__(self, name, server):
        self.name, self.server, self.players = name, server, []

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
        return self.total(lambda process: sum(process.cpu_times()[:2]) * (process.nice() < 19))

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
    def alone(self, sites):
        """The other's processes are paused, so that each has the whole machine."""
        others = [process for site in sites if site is not self for process in site.processes()]
        try:
            for process in others:
                process.suspend()
            yield
        finally:
            for process in others:
                process.resume()

    @contextmanager
    def watching_memory(self):
        readings, is_over = [], threading.Event()

        def watch():
            while not is_over.wait(0.5):
                readings.append(self.megabytes())

        threading.Thread(target=watch, daemon=True).start()
        yield readings
        is_over.set()


@contextmanager
def serving(name, source):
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
        yield Site(name, server)


@contextmanager
def release_1():
    archive = subprocess.run(["git", "archive", RELEASE_1], cwd=ROOT, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield folder


def compare(engine, sites):
    """They take turns, each with more players than before, until it has passed 100 ms twice running.

    The machine's speed drifts, so this release starts with twice as many: both near their limits together.
    """
    heading(f"Load on {engine}: players at a move a second, for {SECONDS} s each time")
    counts, misses = {sites[0]: FEWEST, sites[1]: 2 * FEWEST}, dict.fromkeys(sites, 0)
    held, costs = dict.fromkeys(sites, 0), {}
    while running := [site for site in sites if misses[site] < 2 and counts[site] <= MOST]:
        for site in running:
            with site.alone(sites):
                times, cost = site.play(counts[site])
            figure(f"{site.name}, {counts[site]} players, {cost:.2f} ms of CPU a move: p95", p95(times), "ms")
            misses[site] = 0 if p95(times) < 100 else misses[site] + 1
            if misses[site] and counts[site] > (nearer := round(held[site] * GROWTH)) > 0:
                counts[site], misses[site] = nearer, 0  # A long stride went too far.
            elif not misses[site]:
                held[site], costs[site] = counts[site], cost
                # Long strides while the server is plainly at ease.
                counts[site] = round(counts[site] * (1.5 if cost * counts[site] < 500 else GROWTH))
    for site in sites:
        figure(f"{site.name}: most players with a p95 under 100 ms", held[site], "")
        figure(f"{site.name}: the server's CPU time for a move, with that many", costs.get(site, 0), "ms")
        figure(f"{site.name}: players with an error, or a lost move", site.faults(), "", 0)
    figure("this release against release 1", held[sites[1]] / max(1, held[sites[0]]), "×", at_least=2)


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
    heading(f"Load on {engine}: the same, and the largest pictures on two more")
    _beside(site, greedy.largest_pictures())


def _beside(site, pictures):
    with site.watching_memory() as readings, ThreadPoolExecutor(1) as other:
        statuses = other.submit(greedy.be_greedy, site.server, 30, pictures)
        times, _ = site.play(100, 30)
        print(f"  its answers, by status: {dict(statuses.result())}")
    figure(f"the others' median of {len(times):,} requests", median(times), "ms")
    figure("the others' p95", p95(times), "ms", 250)
    figure("peak memory of all the server's processes", max(readings), "MB", 600)
    figure("players with an error, or a lost move", site.faults(), "", 0)


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving("this release", ROOT) as site:
        engine = "PostgreSQL" if site.server.environment["DATABASE_URL"] else "SQLite"
        beside_a_greedy_client(engine, site)
    with ExitStack() as stack:
        sources = {"release 1": stack.enter_context(release_1()), "this release": ROOT}
        compare(engine, [stack.enter_context(serving(*source)) for source in sources.items()])


if __name__ == "__main__":
    main()
