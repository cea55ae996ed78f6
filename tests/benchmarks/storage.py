"""What finished games take in the database, and what one address can make it hold."""

import json
from random import Random

from django.conf import settings
from django.db import connection
from django.test import Client

from solver.engine import explain
from solver.engine.rules import possible_numbers
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import TimedPlayer, scratch_site
from tests.servers import Sender

GAMES = 150
ALLOWANCE = 4_000_000


def stored_bytes():
    """Of the pages that are in use, with their slack and the indexes."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM FULL")
            cursor.execute("SELECT pg_database_size(current_database())")
            return cursor.fetchone()[0]
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


def moves_of_a_solve(player, rng, notes):
    """The engine's numbers, after writing `notes` of the candidates one at a time, with uneven pauses."""
    puzzle, grid = player.puzzle, list(player.puzzle.givens)
    placed = [pair for step in explain(puzzle) for pair in step.place]
    noted = set(rng.sample(range(len(placed)), min(len(placed), notes // 2)))
    for index, (square, number) in enumerate(placed):
        if index in noted:
            later = rng.choice(placed[index:])[0]
            for candidate in sorted(possible_numbers(puzzle, grid)[later]) * 2:
                yield rng.choice(["note", "note", "unnote"]), [later], candidate
        grid[square] = number
        yield "enter", [square], number


def finished_games():
    heading(f"Storage: {GAMES} finished 10×10 games on {connection.vendor}")
    rng = Random(0)
    for label, notes in ("numbers alone", 0), ("some notes", 50), ("many notes", 150):
        player, before, count = TimedPlayer(), stored_bytes(), 0
        for _ in range(GAMES):
            player.new_game()
            solve = moves_of_a_solve(player, rng, notes)
            moves = [player.sender.move(*move, ms=round(rng.lognormvariate(7.5, 1))) for move in solve]
            for start in range(0, len(moves), 99):
                player.send(moves[start : start + 99], "check")
            count += len(moves)
        assert player.game.player.games.finished().count() == GAMES
        figure(
            f"{label}, {count // GAMES} moves: each game", (stored_bytes() - before) / GAMES / 1000, "KB", 3
        )


def floods():
    from ripple_site.limits import accounts, admission

    heading(f"Storage: what an address stores until it is refused, with an allowance of {ALLOWANCE:,} bytes")
    settings.RATE_LIMITS, admission.thread_time = True, lambda: 0
    most = accounts.STORAGE.address * ALLOWANCE // 200_000_000
    accounts.STORAGE = accounts.STORAGE._replace(browser=most, address=most)
    kinds = {
        "checkpoints": (["checkpoint"], 20),
        "Fill notes and Clear": (["fill-blanks", "clear"], 20),
        "a new player and game each time": ([], 0),
    }
    for address, (label, (kind, requests)) in enumerate(kinds.items()):
        before = stored_bytes()
        flood(f"192.0.2.{address}", kind, requests)
        figure(label, 100 * (stored_bytes() - before) / ALLOWANCE, "%", 100)


def flood(address, kind, requests):
    from game.models import StoredPuzzle

    copy = {"ticket": json.dumps({"owner": "", "link": StoredPuzzle.objects.filter(width=10).first().link})}
    client = Client(REMOTE_ADDR=address)
    for number in range(100_000):
        client.cookies["ripple_player"], sender = f"{address} {number}", Sender("a" * 21)
        for batch in [["begin"], *[kind * (98 // max(1, len(kind)))] * requests]:
            fields = sender.fields(list(map(sender.move, batch)), copy=json.dumps(copy))
            response = client.post(f"/play/{address[-1]}{number:015x}/moves/", fields)
            if response.status_code == 429:
                return
            sender.hear(response.text)
    raise AssertionError("it was never refused")


if __name__ == "__main__":
    with scratch_site():
        finished_games()
        floods()
