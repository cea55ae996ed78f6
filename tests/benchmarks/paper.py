"""The time to make a booklet."""

from statistics import median

from django.core.management import call_command

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import SHELF, TimedPlayer, scratch_site

if __name__ == "__main__":
    heading("Paper: 24 puzzles with answers, four to a page, server time")
    with scratch_site():
        for size in 10, 17:
            shelf = [f"--size={size}x{size}", "--biggest-room=6", "--difficulty=hard"]
            call_command("generate_puzzles", *shelf, count=19, seed="paper", jobs=1, verbosity=0)
            fields = SHELF | {"size": size, "count": 24, "paper": "A4", "per_page": 4, "answers": "on"}
            players = [TimedPlayer() for _ in range(5)]  # Nobody gets the same puzzles twice.
            times = [player.request("post", "/print/", fields) for player in players]
            assert all(player.response["Content-Type"] == "application/pdf" for player in players)
            figure(f"{size}×{size}: median of 5", median(times), "ms", 1000)
