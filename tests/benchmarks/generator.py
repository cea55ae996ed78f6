"""CPU time per accepted puzzle, rejects included, how even the shelves are, and their statistics."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import mean, quantiles
from time import process_time

from solver.engine import explain
from solver.engine.techniques import Difficulty
from solver.formats import parse
from solver.generator import generate
from solver.generator.shelves import SHELVES, Shelf
from tests import shared_puzzles
from tests.benchmarks.report import figure, heading, peak_megabytes
from tests.solver.generator.room_statistics import describe

HEADLINE_SEEDS = 100
SEEDS = 4
SLOWEST = 3
"""Four seeds only screen the shelves. This many of each size range are then measured again, on more."""
MORE_SEEDS = 12
SPREAD_SEEDS = 30
WIDEST = 6
"""So many shelves, those whose first scores lie widest apart, have their spread measured on more seeds."""


def timed(shelf, seeds):
    """The puzzles, and the mean time for one."""
    start = process_time()
    made = [generate(shelf, seed) for seed in seeds]
    return made, (process_time() - start) / len(made)


def largest():
    _, seconds = timed(Shelf(45, 30, 7, Difficulty.HARD), [0])
    return seconds, peak_megabytes()


def time_headlines():
    heading("Generator: mean CPU time per accepted puzzle")
    for difficulty, target in (Difficulty.HARD, 0.15), (Difficulty.EXPERT, 0.25):
        shelf = Shelf(10, 10, 6, difficulty)
        figure(f"{shelf} ({HEADLINE_SEEDS} seeds)", timed(shelf, range(HEADLINE_SEEDS))[1], "s", target)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # A process of its own, for its peak memory.
        seconds, megabytes = pool.submit(largest).result()
    figure("one 45×30 hard, rooms up to 7", seconds, "s", 60)
    figure("one 45×30 hard, rooms up to 7: peak memory", megabytes, "MB", 300)


def time_shelves(results):
    seconds = {shelf: result[1] for shelf, result in results.items()}
    for name, is_large, target in ("up to 12×12", False, 3), ("larger than that", True, 10):
        heading(f"Generator: shelves {name}")
        shelves = sorted((shelf for shelf in SHELVES if (shelf.width > 12) == is_large), key=seconds.get)
        figure(f"mean of all {len(shelves)} ({SEEDS} seeds each)", mean(map(seconds.get, shelves)), "s")
        figure(f"slowest but for the {SLOWEST} below", seconds[shelves[-SLOWEST - 1]], "s", target)
        for shelf in shelves[-SLOWEST:]:
            _, again = timed(shelf, range(SEEDS, MORE_SEEDS))
            overall = (seconds[shelf] * SEEDS + again * (MORE_SEEDS - SEEDS)) / MORE_SEEDS
            figure(f"{shelf} ({MORE_SEEDS} seeds)", overall, "s", target)


def measure_evenness(results):
    heading("Generator: chains, and the spread of the score")
    experts = [
        one.puzzle for shelf in SHELVES if shelf.difficulty is Difficulty.EXPERT for one in results[shelf][0]
    ]
    chains = [sum(step.technique == "chain" for step in explain(puzzle, timeout=600)) for puzzle in experts]
    figure(f"experts with a chain, of {len(chains)}", 100 * mean(map(bool, chains)), "%", 25)
    figure("most chain steps in one", max(chains), "", 3)
    scores = {shelf: [one.grade.score for one in results[shelf][0]] for shelf in SHELVES}
    widest = sorted(SHELVES, key=lambda shelf: max(scores[shelf]) / min(scores[shelf]))[-WIDEST:]
    for shelf in dict.fromkeys([Shelf(10, 10, 6, Difficulty.EXPERT), *widest]):
        more = [generate(shelf, seed).grade.score for seed in range(SEEDS, SPREAD_SEEDS)]
        deciles = quantiles(scores[shelf] + more, n=10, method="inclusive")
        figure(f"{shelf}: p90 / p10 of {SPREAD_SEEDS}", deciles[-1] / deciles[0], "×", 2.5)


def compare_statistics(made):
    columns = {"ours": describe([(one.puzzle, one.solution) for one in made])}
    if shared_puzzles.FOLDER.is_dir():
        records = shared_puzzles.records("published")
        columns["published"] = describe(
            [(parse(record["link"]), [n for row in record["solution"] for n in row]) for record in records]
        )
    heading("Generator: givens and rooms")
    print(f"  {'':<62}" + "".join(f"{name:>10}" for name in columns))
    for label in columns["ours"]:
        print(f"  {label:<62}" + "".join(f"{column[label]:>10.1f}" for column in columns.values()))
    for difficulty in dict.fromkeys(one.grade.difficulty for one in made):
        level = describe([(one.puzzle, one.solution) for one in made if one.grade.difficulty == difficulty])
        print(f"  {f'givens in {difficulty} puzzles, median %':<62}{level['givens, median %']:>10.1f}")


def main():
    time_headlines()
    results = {shelf: timed(shelf, range(SEEDS)) for shelf in SHELVES}
    time_shelves(results)
    measure_evenness(results)
    compare_statistics([one for made, _ in results.values() for one in made])


if __name__ == "__main__":
    main()
