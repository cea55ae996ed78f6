"""Finish it for me: a slice of the search for each request. The page carries how it stands."""

import secrets
from contextlib import suppress
from functools import partial
from math import inf
from time import thread_time
from typing import Any, NamedTuple

from game.players.identity import digest_of
from solver.engine.deadline import DEFAULT_TIMEOUT, Deadline
from solver.engine.puzzle import Puzzle
from solver.generator.finishing import tries
from solver.generator.outcomes import Outcome, given_up, obstacle_to, search
from solver.generator.wishes import Wishes
from solver.workers.long_jobs import Expired, do_a_slice, unseal

MOST_SECONDS = 45
_SLICE_SECONDS, _SECONDS_TO_LAY_ROOMS = 1, 5


class Underway(NamedTuple):
    """It is sealed, so its puzzles are plain lists."""

    wishes: str
    seconds: float = 0
    last: Any = None
    best: Any = None
    distance: float = inf
    open_squares: int = 0


def go_on(wishes: Wishes, token: str) -> Outcome | Underway:
    """If the worker is busy, it stands as it did."""
    state = Underway(digest_of(repr(wishes)))
    with suppress(Expired):
        state = earlier if (earlier := unseal(Underway, token)).wishes == state.wishes else state
    results: list[Outcome | Underway] = [state]
    do_a_slice([secrets.token_hex(8)], partial(_slice, wishes, state), results.append)
    return results[-1]


def _slice(wishes: Wishes, state: Underway, seed: str) -> Outcome | Underway:
    began = thread_time()
    if not state.seconds and (obstacle := obstacle_to(wishes, Deadline(DEFAULT_TIMEOUT, thread_time))):
        return obstacle
    if state.seconds >= MOST_SECONDS:
        return given_up(wishes, _puzzle(wishes, state.best))
    steps = tries(wishes, seed, _puzzle(wishes, state.last))
    found = search(
        wishes,
        steps,
        lambda each: thread_time() - began > (_SLICE_SECONDS if each.solved else _SECONDS_TO_LAY_ROOMS),
    )
    if isinstance(found, Outcome):
        return found
    if (best := found.best).distance < state.distance:
        state = state._replace(
            best=_lists(best.solved), distance=best.distance, open_squares=len(best.trouble)
        )
    return state._replace(seconds=state.seconds + thread_time() - began, last=_lists(found.last))


def _lists(solved: Puzzle | None) -> Any:
    return solved and [solved.room_of, solved.givens]


def _puzzle(wishes: Wishes, lists: Any) -> Puzzle | None:
    return (
        Puzzle(wishes.sketch.width, wishes.sketch.height, tuple(lists[0]), tuple(lists[1])) if lists else None
    )
