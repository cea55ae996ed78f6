"""Server time for the review of a game."""

import random
from statistics import median

from django.test import Client

from tests.benchmarks.report import figure, heading, p95
from tests.benchmarks.site import TimedPlayer, scratch_site

GAMES = 10


def eventful_game(client, difficulty, index):
    """With notes, uneven pace, a mistake, and hints and long pauses where the singles run out."""
    from tests.game.solves import Solve

    solve, chance = Solve(client, 10, difficulty, index), random.Random(index)

    def ponder(steps):
        solve.wait(10 * len(steps) + chance.uniform(0, 30))
        if chance.random() < 0.2:
            solve.ask_for_a_hint()

    solve.move("fill-blanks")
    slip_at = chance.randrange(30, 60)
    for left in range(len(solve.empty), 0, -1):
        if left == slip_at:
            square = next(square for square in solve.empty if solve.wrong_candidates(square))
            solve.write(square, solve.wrong_candidates(square)[0])
            solve.wait(20)
            solve.write(square, 0)
        solve.wait(chance.expovariate(0.3))
        solve.reason(1, ponder).move("tidy")
    return solve.finish()


def main():
    heading("Review: a 10×10 game with notes, pauses, a mistake and hints, server time")
    player, plain = TimedPlayer(), Client()  # Only what is timed is compressed.
    plain.cookies = player.client.cookies
    every = []
    for difficulty in "easy", "medium", "hard", "expert":
        addresses = [
            f"{eventful_game(plain, difficulty, index).get_absolute_url()}review/" for index in range(GAMES)
        ]
        if not every:
            player.request("get", addresses[0])  # Compiles the templates.
        times = [player.request("get", address) for address in addresses]
        figure(f"{difficulty}: median of {GAMES}", median(times), "ms")
        every += times
    figure(f"p95 of {len(every)}", p95(every), "ms")
    figure("worst", max(every), "ms", 200)


if __name__ == "__main__":
    with scratch_site():
        main()
