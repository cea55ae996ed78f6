"""Whether requests slow down as the database grows."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from copy import copy
from itertools import cycle
from multiprocessing import get_context
from statistics import median

from django.db import connection
from django.utils import timezone

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import TimedPlayer, scratch_site

SIZES = (1000, 100_000)
GAMES_EACH = 20
SAMPLES = 50

open_site = ExitStack()


def fill(size):
    """Copies of the starter stock, under new names, and games on them by many players."""
    open_site.enter_context(scratch_site())
    from game.models import Game, Player, StoredPuzzle

    originals = list(StoredPuzzle.objects.all())
    copies = [copy(original) for original, _ in zip(cycle(originals), range(size - len(originals)))]
    for index, stored in enumerate(copies):
        stored.pk, stored.slug, stored.fingerprint = None, f"copy{index}", f"copy{index}"
    puzzles = originals + StoredPuzzle.objects.bulk_create(copies, 1000)
    players = Player.objects.bulk_create([Player() for _ in range(size // GAMES_EACH)], 1000)
    ends = cycle([None, timezone.now(), timezone.now()])
    games = [Game(puzzle=s, player=p, finished=end) for s, p, end in zip(puzzles, cycle(players), ends)]
    Game.objects.bulk_create(games, 1000)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum would have, by this size.


def sample(index):
    """A player who already has some games starts another, moves, and looks at My games."""
    from game.models import Player

    player = TimedPlayer()
    player.new_game()
    Player.objects.order_by("pk")[index].games.update(player=player.game.player)
    return {
        "New Puzzle": player.new_game(),
        "a move": player.move(),
        "My games": player.request("get", "/games/"),
    }


def close():
    open_site.close()


if __name__ == "__main__":
    heading(f"Scale: median server time, with as many games as puzzles, and {GAMES_EACH} games a player")
    # A process and a database for each size, sampled in turn.
    pools = {size: ProcessPoolExecutor(1, get_context("spawn")) for size in SIZES}
    for size, pool in pools.items():
        pool.submit(fill, size).result()
    samples = [[pool.submit(sample, index).result() for pool in pools.values()] for index in range(SAMPLES)]
    for name in samples[0][0]:
        small, large = (median(pair[side][name] for pair in samples) for side in (0, 1))
        figure(
            f"{name}: {large:.1f} ms with 100,000, against {small:.1f} ms with 1,000", large / small, "×", 2
        )
    for pool in pools.values():
        pool.submit(close).result()
        pool.shutdown()
