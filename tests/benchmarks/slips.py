"""How often the slip in a miscopied puzzle is among the first three suspects, and how soon."""

from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from solver.engine import Verdict, solve
from solver.engine.deadline import DEFAULT_TIMEOUT
from solver.engine.explanation import analyse
from solver.engine.oddities import unmatched_givens
from solver.formats import parse
from tests import miscopying, shared_puzzles
from tests.benchmarks.report import figure, heading

CASES = 200
"""Of each kind of slip."""
MISLEADING = {
    "janko-166": (miscopying.with_edge_flipped, (29, 37)),  # No wall between F4 and F5.
    "janko-106": (miscopying.renumbered, {19: 5}),  # A 5 at D3.
    "janko-2": (miscopying.renumbered, {44: 0}),  # Nothing at E6.
}


class Outcome(NamedTuple):
    has_place: bool
    has_mend: bool
    has_mend_first: bool
    seconds: float


def noticeable(books, slip):
    rng, count = Random(slip.__name__), 0
    while count < CASES:
        book = rng.choice(books)
        copy = slip(book, rng)
        if solve(copy.puzzle).verdict is not Verdict.UNIQUE:
            count += 1
            yield book, copy


def outcome(book, copy):
    start = process_time()
    suspects = analyse(copy.puzzle, with_suspects=True, clock=process_time).suspects[:3]
    seconds = process_time() - start
    mends = [miscopying.leads_back(book, copy, suspect) for suspect in suspects]
    has_place = any(mends) or any(set(copy.squares) <= set(suspect.squares) for suspect in suspects)
    return Outcome(has_place, any(mends), any(mends[:1]), seconds)


def show_unnoticed(books, puzzles):
    heading("Slips: those that leave another sound puzzle")
    rng = Random(0)
    pairs = [
        (book, slip(book, rng).puzzle) for slip in miscopying.SLIPS for book in rng.choices(books, k=CASES)
    ]
    sound = [copy for book, copy in pairs if copy != book and solve(copy).verdict is Verdict.UNIQUE]
    for label, some in ("warned of", sound), ("true copies that are warned of", puzzles):
        count = sum(bool(unmatched_givens(puzzle)) for puzzle in some)
        figure(f"{label}, {count} of {len(some)}", 100 * count / len(some), "%")


def main():
    puzzles = {record["id"]: parse(record["link"]) for record in shared_puzzles.records("published")}
    heading("Slips: three that a conflict alone blames on the wrong place")
    for name, (miscopy, where) in MISLEADING.items():
        is_first = outcome(puzzles[name], miscopy(puzzles[name], where)).has_mend_first
        figure(f"{name}: the very mend is first", 100 * is_first, "%", at_least=100)
    # The odds were tuned on the other half.
    books = [puzzle for puzzle in puzzles.values() if max(puzzle.width, puzzle.height) <= 10][1::2]
    show_unnoticed(books, puzzles.values())
    for slip in miscopying.SLIPS:
        heading(f"Slips: {slip.__name__.replace('_', ' ')}, {CASES} cases in {len(books)} puzzles, CPU time")
        places, mends, firsts, seconds = zip(
            *(outcome(*case) for case in noticeable(books, slip)), strict=True
        )
        figure("the right place is in the first three", 100 * mean(places), "%", at_least=90)
        figure("the very mend is in the first three", 100 * mean(mends), "%")
        figure("the very mend is first", 100 * mean(firsts), "%")
        figure("median", median(seconds), "s", 0.3)
        figure("worst", max(seconds), "s", DEFAULT_TIMEOUT)


if __name__ == "__main__":
    if shared_puzzles.FOLDER.is_dir():
        main()
    else:
        heading("Slips: SKIPPED, since the published puzzles are not in ../shared/puzzles")
