"""Making puzzles for somebody who is waiting, a few at a time, so that others get the worker in between."""

import secrets
import signal
import threading
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import NoReturn

from game.stock import inventory
from solver.generator.puzzles import Generated, GenerationError, generate
from solver.generator.shelves import Shelf
from solver.workers.pool import in_worker
from solver.workers.queue import SolverBusy, current_client

TURN_SECONDS = 1.5
"""No puzzle is begun after this."""
LONGEST_TURN = 10
"""An unlucky seed is dropped after this, well before the worker would be taken for hung."""
MOST_FROM_AN_ADDRESS = 3
"""Each holds a place in the worker's queue, which classmates need for solving."""

_lock = threading.Lock()
_under_way: list[Hashable] = []


def stock_some(missing: Counter[Shelf]) -> None:
    """Take one turn at making these. It may add none, and the caller is to ask again in any case."""
    client = current_client.get()
    limits: dict[Hashable, int] = {client: 1, client.address: MOST_FROM_AN_ADDRESS}
    with _claim(limits | dict.fromkeys(missing, 1)) as is_ours, suppress(SolverBusy):
        if is_ours:
            for made in in_worker(make_some, list(missing.elements())):
                inventory.store(made.puzzle, made.solution, made.grade)


@contextmanager
def _claim(limits: Mapping[Hashable, int]) -> Iterator[bool]:
    """False if any of these is at its limit. So all who wait for one shelf share one maker."""
    with _lock:
        is_free = all(_under_way.count(key) < most for key, most in limits.items())
        claimed = list(limits) if is_free else []
        _under_way.extend(claimed)
    try:
        yield is_free
    finally:
        with _lock:
            for key in claimed:
                _under_way.remove(key)


def make_some(shelves: Sequence[Shelf]) -> list[Generated]:
    made, until = [], monotonic() + TURN_SECONDS
    with suppress(TimeoutError, GenerationError), _time_limit(LONGEST_TURN):
        for shelf in shelves:
            made.append(generate(shelf, secrets.randbits(64)))
            if monotonic() > until:
                break
    return made


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """The generator looks at no clock. Windows has no such timer, and there a hung worker is replaced."""

    def interrupt(*signal_and_frame: object) -> NoReturn:
        raise TimeoutError

    if not hasattr(signal, "setitimer"):
        yield
        return
    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
