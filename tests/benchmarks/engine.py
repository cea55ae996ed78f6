"""`solve` beside a plain CNF encoding, and the time and memory of `explain`."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from statistics import median
from time import process_time

from solver.engine import explain, solve
from solver.formats import parse
from tests import shared_puzzles
from tests.benchmarks.plain_cnf import count_solutions
from tests.benchmarks.report import figure, heading, milliseconds, peak_megabytes

ROUNDS = 5


def cpu_ms(function, puzzle):
    fresh = replace(puzzle)  # A copy has none of the puzzle's cached rooms.
    return milliseconds(lambda: function(fresh), process_time)


def explain_alone(puzzle):
    return cpu_ms(explain, puzzle), peak_megabytes()


def main():
    sets = {
        name: [parse(record["link"]) for record in shared_puzzles.records(name)]
        for name in ("published", "sparse")
    }
    heading(f"Engine: solve, total CPU time, median of {ROUNDS} rounds")
    for name, target in ("published", 0.17), ("sparse", 0.75):
        rounds = [[(cpu_ms(solve, p), cpu_ms(count_solutions, p)) for p in sets[name]] for _ in range(ROUNDS)]
        ours, plain = (median(sum(pair[side] for pair in pairs) for pairs in rounds) for side in (0, 1))
        figure(f"{name}: plain CNF on MiniSat", plain, "ms")
        figure(f"{name}: solve", ours, "ms")
        figure(f"{name}: ratio", ours / plain, "×", target)

    heading("Engine: explain, CPU time")
    times = {puzzle: median(cpu_ms(explain, puzzle) for _ in range(3)) for puzzle in sets["published"]}
    figure("published: median", median(times.values()), "ms", 10)
    figure("published: worst", max(times.values()), "ms")
    worst = max(median(cpu_ms(explain, puzzle) for _ in range(3)) for puzzle in sets["sparse"])
    figure("sparse: worst", worst, "ms", 1000)
    searched = sum(any(step.technique == "search" for step in explain(puzzle)) for puzzle in sets["sparse"])
    figure(f"sparse: need search, of {len(sets['sparse'])}", searched, "", 3)
    largest = max(times, key=lambda puzzle: len(puzzle.squares))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        cold, megabytes = pool.submit(explain_alone, largest).result()
    size = f"{largest.width}×{largest.height}"
    figure(f"{size}, in a new process", cold, "ms", 1000)
    figure(f"{size}: peak memory of that process", megabytes, "MB", 150)
    small = median(ms / 100 for puzzle, ms in times.items() if puzzle.width == puzzle.height == 10)
    figure(f"{size}: time per square against 10×10", times[largest] / len(largest.squares) / small, "×", 3)


if __name__ == "__main__":
    if shared_puzzles.FOLDER.is_dir():
        main()
    else:
        heading("Engine: SKIPPED, since the published puzzles are not in ../shared/puzzles")
