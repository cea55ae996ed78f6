"""Finishing sketches, the answer to a stroke, and what five setters cost the players beside them."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import median, quantiles

from django.test import Client

from solver.engine.sketches import Sketch
from solver.engine.techniques import Difficulty
from solver.generator.outcomes import finish
from solver.generator.shelves import DIFFICULTIES
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes
from tests.benchmarks.load import serving
from tests.benchmarks.report import figure, heading, milliseconds, p95
from tests.benchmarks.site import scratch_site
from tests.game.setting.benches import attribute_in
from tests.servers import Visitor
from tests.solver.generator.sketches import check, kept_rooms, pattern

THEMES = 32


def _wishes(draw, symmetries):
    rng = Random(f"unseen {draw.__name__}")
    return [
        Wishes(
            draw(rng, rng.choice([7, 8, 9, 10, 10, 10])),
            DIFFICULTIES[index % 4],
            rng.choice([5, 6, 6, 7]),
            rng.choice(symmetries),
        )
        for index in range(THEMES)
    ]


def _spread(label, values, unit, usual, slow):
    figure(f"{label}: median of {len(values)}", median(values), unit, usual)
    figure(f"{label}: nine in ten", quantiles(values, n=10, method="inclusive")[-1], unit, slow)


def _finishing(label, all_wishes, *targets):
    """One that is not made counts with all the time that it took. Gives the puzzles."""
    times, made = [], []
    for seed, wishes in enumerate(all_wishes):
        began = time.process_time()
        outcome = finish(wishes, f"unseen {seed}")
        times.append(time.process_time() - began)
        if outcome.kind == "made":
            check(wishes, outcome.made.puzzle, outcome.made.solution)
            made.append(outcome.made.puzzle)
    _spread(label, times, "s", *targets)
    figure(f"{label}: not made", len(times) - len(made), "")
    return made


def _strokes(puzzle, rng):
    """Its rooms one by one, with a stray 1 beside a 1 now and then, and then its givens."""
    rooms = rng.sample(puzzle.rooms, len(puzzle.rooms))
    givens = [(square, number) for square, number in enumerate(puzzle.givens) if number]
    size = {"width": puzzle.width, "height": puzzle.height}
    for count in range(1, len(rooms) + 1):
        stray = {rng.choice(rooms[count - 1]): rng.randint(1, 4) for _ in range(3)} if count % 5 == 0 else {}
        yield json.dumps(size | {"rooms": rooms[:count], "givens": stray})
    for count in range(1, len(givens) + 1):
        yield json.dumps(size | {"rooms": rooms, "givens": dict(givens[:count])})


def _feedback(puzzles):
    heading("Setting: the answer to a stroke on a 10×10, CPU time of the whole request")
    with scratch_site():
        from solver.workers import jobs

        jobs.QUICK_TRY = 60  # Or the worker's time would go uncounted.
        client, rng = Client(), Random(1)
        client.post("/set/look/", {"drawing": next(_strokes(puzzles[0], rng))})
        posts = [
            partial(client.post, "/set/look/", {"drawing": each})
            for puzzle in puzzles
            for each in _strokes(puzzle, rng)
        ]
        _spread("a stroke", [milliseconds(post, time.process_time) for post in posts], "ms", 30, 100)


def _set_for(server, seconds, puzzle, index):
    """A stroke, and a slice of a search that is too hard to end, over and over."""
    setter, until, underway, slices = Visitor(server, f"10.9.0.{index}"), time.monotonic() + seconds, "", 0
    key = attribute_in(setter.request("GET", "/set/")[1], "key")
    wishes = {
        "drawing": '{"width": 14, "height": 14}',
        "givens": "no-givens",
        "difficulty": "hard",
        "biggest_room": 7,
    }
    for count, drawing in enumerate(_strokes(puzzle, Random(index)), 1):
        if time.monotonic() < until:
            setter.request("POST", f"/set/{key}/save/", {"drawing": drawing, "stamp": f"page:{count}"})
            setter.request("POST", "/set/look/", {"drawing": drawing})
            underway = (
                attribute_in(
                    setter.request("POST", "/set/finish/", wishes | {"underway": underway})[1], "underway"
                )
                or ""
            )
            slices += bool(underway)
            time.sleep(0.7)
    return slices


def _beside_players(puzzles):
    heading("Setting: five setters who draw and search for 30 s, beside 100 players")
    with serving() as site, site.watching_memory() as readings, ThreadPoolExecutor(5) as setters:
        site.join(100)
        slices = setters.map(partial(_set_for, site.server, 30), puzzles[:5], range(5))
        times, _ = site.play(100, 30)
        figure("requests to search that were answered", sum(slices), "")
        figure("the players' p95", p95(times), "ms", 100)
        figure("peak memory of all the server's processes", max(readings), "MB", 600)


def main():
    heading("Setting: CPU time to finish a sketch")
    made = _finishing("a pattern", _wishes(pattern, [None]), 2, 10)
    _finishing("kept rooms", _wishes(kept_rooms, list(Symmetry)), 1, 5)
    for sides, room, targets in (
        ([6, 7, 8, 8], 5, (2, 10)),
        ([10], 5, (5, 30)),
        ([8], 6, (2, 10)),
        ([10], 6, (5, 30)),
    ):
        blanks = [Wishes(Sketch.blank(side, side), Difficulty.HARD, room) for side in sides]
        label = f"no givens, to {max(sides)}×{max(sides)}, biggest room {room}"
        _finishing(label, blanks * (THEMES // len(sides) // (1 if room == 5 else 2)), *targets)
    largest = [puzzle for puzzle in made if puzzle.width == 10]
    _feedback(largest)
    _beside_players(largest)


if __name__ == "__main__":
    main()
