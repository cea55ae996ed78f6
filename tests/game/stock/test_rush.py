from collections import Counter
from contextvars import copy_context
from time import sleep

import pytest

from game.stock import rush
from solver.generator.shelves import SHELVES
from solver.workers.queue import Client, SolverBusy, current_client


def ask(address, browser, shelf):
    def as_that_client():
        current_client.set(Client(address, browser))
        rush.stock_some(Counter([SHELVES[shelf]]))

    copy_context().run(as_that_client)


def test_a_shelf_and_a_browser_have_one_turn_at_a_time_and_an_address_a_few(monkeypatch):
    served = []
    waiting = [
        ("school", "a", 0),
        ("school", "a", 1),
        ("home", "b", 0),
        *(("school", pupil, shelf) for shelf, pupil in enumerate("cde", 2)),
        ("home", "b", 5),
    ]

    def let_the_rest_ask_meanwhile(make, shelves):
        served.append(SHELVES.index(shelves[0]))
        while waiting:
            ask(*waiting.pop(0))
        raise SolverBusy

    monkeypatch.setattr(rush, "in_worker", let_the_rest_ask_meanwhile)
    ask(*waiting.pop(0))
    ask("school", "a", 0)
    assert served == [0, 2, 3, 5, 0]


@pytest.mark.parametrize(("limit", "kept"), [("TURN_SECONDS", [0, 0.3]), ("LONGEST_TURN", [0])])
def test_a_turn_ends_in_time_and_keeps_what_was_finished(monkeypatch, limit, kept):
    monkeypatch.setattr(rush, limit, 0.15)
    monkeypatch.setattr(rush, "generate", lambda seconds, seed: sleep(seconds) or seconds)
    assert rush.make_some([0, 0.3, 0]) == kept
