from contextvars import copy_context

import pytest

from solver.workers import long_jobs
from solver.workers.queue import Client, SolverBusy, current_client


def ask(address, browser, part):
    def as_that_client():
        current_client.set(Client(address, browser))
        long_jobs.do_a_slice([part], abs, pytest.fail)

    copy_context().run(as_that_client)


def test_a_part_and_a_browser_have_one_slice_at_a_time_and_an_address_a_few(monkeypatch):
    served = []
    waiting = [
        ("school", "a", 0),
        ("school", "a", 1),
        ("home", "b", 0),
        *(("school", pupil, part) for part, pupil in enumerate("cde", 2)),
        ("home", "b", 5),
    ]

    def let_the_rest_ask_meanwhile(work, part):
        served.append(part)
        while waiting:
            ask(*waiting.pop(0))
        raise SolverBusy

    monkeypatch.setattr(long_jobs, "in_worker", let_the_rest_ask_meanwhile)
    ask(*waiting.pop(0))
    ask("school", "a", 0)
    assert served == [0, 2, 3, 5, 0]


@pytest.mark.parametrize(("seconds", "expected"), [(600, [1, 2, 3]), (-1, [1])])
def test_a_slice_begins_no_part_once_its_time_is_up(monkeypatch, seconds, expected):
    monkeypatch.setattr(long_jobs, "_SLICE_SECONDS", seconds)
    stored = []
    long_jobs.do_a_slice([-1, -2, -3], abs, stored.append)
    assert stored == expected


def test_a_part_that_kills_the_worker_loses_nothing_that_was_finished(monkeypatch):
    monkeypatch.setattr(long_jobs, "_SLICE_SECONDS", 600)
    stored = []
    long_jobs.do_a_slice(["1", "__import__('os')._exit(1)", "3"], eval, stored.append)
    assert stored == [1]
