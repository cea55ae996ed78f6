"""Many puzzles on many cores. Each has a seed of its own, so the number of cores changes nothing."""

import multiprocessing
import os
import signal
from collections import Counter, deque
from collections.abc import Collection, Generator, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from solver.engine.symmetry import fingerprint
from solver.formats import to_link
from solver.generator.outcomes import finish
from solver.generator.puzzles import Generated, GenerationError, generate
from solver.generator.shelves import Shelf
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes
from solver.language import sentences
from solver.processes import exit_with_parent
from solver.words.outcomes import describe_nearest, describe_obstacle

Kind = TypeVar("Kind", Shelf, Wishes)

_QUEUED_PER_JOB = 32
"""Results come in order, so the other workers need a queue to go on with during one slow puzzle."""
_MOST_REPEATS = 50
"""After this many repeats in a row, a shelf has run out of different puzzles."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def generate_batch(
    wanted: Mapping[Kind, int],
    seed: int | str,
    jobs: int,
    known: Collection[str] = (),
    symmetry: Symmetry | None = None,
) -> Generator[Generated]:
    """So many different puzzles for each shelf or sketch, leaving out those whose fingerprints are `known`.

    On Ctrl-C it still gives the puzzles that are ready. Close it to stop the workers early.
    """
    missing = +Counter(wanted)
    jobs = min(jobs, missing.total())
    drawn: Counter[Kind] = Counter()
    repeats: Counter[Kind] = Counter()
    seen: set[str] = set()

    def tasks(counts: Counter[Kind]) -> Iterator[tuple[Kind, str]]:
        for shelf in counts.elements():
            drawn[shelf] += 1
            yield shelf, f"{seed}/{drawn[shelf]}"

    make = partial(_make, symmetry=symmetry)
    with _workers(jobs) as pool:
        while missing := +missing:
            for shelf, made in _in_order(make, pool, tasks(missing.copy()), jobs):
                digest = fingerprint(made.puzzle)
                repeats[shelf] = repeats[shelf] + 1 if digest in seen else 0
                if repeats[shelf] >= _MOST_REPEATS:
                    raise GenerationError(f"Gave up on {shelf}: the same few puzzles keep coming up.")
                if digest not in seen and digest not in known:
                    missing[shelf] -= 1
                    yield made
                seen.add(digest)


def _make(kind: Shelf | Wishes, seed: str, symmetry: Symmetry | None) -> Generated:
    if isinstance(kind, Shelf):
        return generate(kind, seed, symmetry)
    outcome = finish(kind, seed)
    if outcome.kind == "made" and outcome.made:
        return outcome.made
    link = to_link(outcome.made.puzzle) if outcome.made else ""
    raise GenerationError(sentences(describe_obstacle(kind, outcome), describe_nearest(kind, outcome), link))


def _in_order(
    make: partial[Generated], pool: Executor | None, tasks: Iterator[tuple[Kind, str]], jobs: int
) -> Iterator[tuple[Kind, Generated]]:
    if not pool:
        yield from ((shelf, make(shelf, seed)) for shelf, seed in tasks)
        return
    queue: deque[tuple[Kind, Future[Generated]]] = deque()
    try:
        while True:
            while len(queue) < jobs * _QUEUED_PER_JOB and (task := next(tasks, None)):
                queue.append((task[0], pool.submit(make, *task)))
            if not queue:
                return
            shelf, future = queue.popleft()
            yield shelf, future.result()
    except KeyboardInterrupt:
        yield from [(shelf, job.result()) for shelf, job in queue if job.done() and not job.exception()]
        raise
    except BrokenProcessPool as error:
        raise GenerationError("A worker process died. If memory ran out, use fewer jobs.") from error


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    """Other processes, or None if this process is to do the work."""
    if jobs <= 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    # Spawned, because a forked worker would share the caller's database connection.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        finally:
            # The pool would wait for puzzles in progress, which can take minutes.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent decides.
    exit_with_parent()
