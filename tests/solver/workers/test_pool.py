import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from time import sleep

import psutil
import pytest
from django.utils import translation
from filelock import FileLock

from solver import processes
from solver.engine import Puzzle
from solver.engine.explanation import analyse
from solver.formats import PuzzleError, to_link, to_text
from solver.workers import jobs, pool
from solver.workers.pool import WorkerLost, in_worker
from solver.workers.queue import Client, SolverBusy, WorkerQueue, current_client
from tests.own_puzzles import starter_puzzles
from tests.servers import Server, wait_until
from tests.strategies import drawn

PUZZLE = starter_puzzles("expert", sizes=(7,))[0]


def test_one_low_priority_process_does_job_after_job_in_the_requests_language():
    assert in_worker(os.getpid) == in_worker(os.getpid) != os.getpid()
    assert in_worker(os.nice, 0) == min(19, os.nice(0) + 10)
    with translation.override("de"):
        assert in_worker(translation.get_language) == "de"


def test_a_worker_with_nothing_to_do_is_let_go(monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    first = in_worker(os.getpid)
    wait_until(lambda: not psutil.pid_exists(first))
    monkeypatch.undo()
    assert in_worker(os.getpid) != first


def test_a_slow_puzzle_and_a_long_text_get_the_same_result_from_the_worker(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "in_worker", lambda *job: sent.append(job) or in_worker(*job))
    monkeypatch.setattr(jobs, "QUICK_TRY", 0)
    assert jobs.analysis_of(PUZZLE) == analyse(PUZZLE, with_steps=False)
    assert jobs.read_source(to_text(PUZZLE) + " " * 20_000).puzzle == PUZZLE
    with pytest.raises(PuzzleError, match="empty"):
        jobs.read_source(" " * 20_000)
    assert len(sent) == 3


def test_the_worker_takes_over_if_only_the_search_for_suspects_was_cut_short(monkeypatch):
    def hurried_on_the_spot(puzzle, seconds, **options):
        analysis = analyse(puzzle, 600, **options)
        return replace(analysis, suspects=(), has_all_suspects=False) if seconds < 1 else analysis

    monkeypatch.setattr(jobs, "analyse", hurried_on_the_spot)
    monkeypatch.setattr(jobs, "in_worker", lambda job, *details: job(*details))
    assert jobs.analysed(drawn("AA"), lambda _, analysis: analysis.suspects, with_steps=True)


def test_thirty_who_ask_at_once_have_a_puzzle_worked_out_once(monkeypatch):
    def slowly(*details, **options):
        wait_until(lambda: pool._queue._present.total() == 30)
        worked.append(details)
        return analyse(PUZZLE)

    worked = []
    monkeypatch.setattr(jobs, "analyse", slowly)
    with ThreadPoolExecutor(30) as pupils:
        assert len(set(pupils.map(jobs.analysis_of, [PUZZLE] * 30))) == len(worked) == 1


def test_a_huge_puzzle_waits_while_another_process_has_one_and_a_smaller_puzzle_does_not(
    settings, monkeypatch
):
    def blank(side):
        return Puzzle.from_labels(side, side, [square // 30 for square in range(side**2)])

    monkeypatch.setattr(pool, "LONGEST_WAIT", 0.05)
    monkeypatch.setattr(jobs, "QUICK_TRY", 0)
    monkeypatch.setattr(jobs, "in_worker", lambda *job: jobs._Worked("done", True, 1))
    with FileLock(settings.SOLVER_LOCK_FILE):
        assert jobs.analysis_of(blank(30)) == "done"
        with pytest.raises(SolverBusy):
            jobs.analysis_of(blank(60))
    assert jobs.analysis_of(blank(60)) == "done"


def test_a_worker_killed_at_work_gives_a_503_and_is_replaced(client, settings, monkeypatch):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(jobs, "QUICK_TRY", 0)
    with monkeypatch.context() as patched:
        patched.setattr(jobs, "in_worker", lambda *_: in_worker(signal.raise_signal, signal.SIGKILL))
        response = client.post("/solver/solve/", {"text": to_link(PUZZLE)})
    assert (response.status_code, "Please try again" in response.text) == (503, True)
    assert "Exactly one solution" in client.post("/solver/solve/", {"text": to_link(PUZZLE)}).text


def test_a_worker_that_is_killed_while_idle_is_replaced():
    os.kill(first := in_worker(os.getpid), signal.SIGKILL)
    wait_until(lambda: not psutil.pid_exists(first))
    assert in_worker(os.getpid) != first


@pytest.mark.parametrize("stuck", ["while True: pass", "import time; time.sleep(600)"])
def test_a_worker_that_hangs_is_replaced_whether_or_not_it_uses_the_processor(monkeypatch, stuck):
    first = in_worker(os.getpid)
    monkeypatch.setattr(pool, "LONGEST_JOB", 0.05)
    monkeypatch.setattr(pool, "STILL_SECONDS", 0.02)
    monkeypatch.setattr(processes, "STILL_SECONDS", 0.02)
    with pytest.raises(WorkerLost):
        in_worker(exec, stuck)
    assert not psutil.pid_exists(first)


def test_a_job_that_gets_little_of_a_busy_processor_has_not_hung(monkeypatch):
    in_worker(int)
    monkeypatch.setattr(pool, "LONGEST_JOB", 0.05)
    monkeypatch.setattr(pool, "STILL_SECONDS", 0.02)
    monkeypatch.setattr(processes, "STILL_SECONDS", 0.02)
    crawling = count(step=1e-6)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: (next(crawling), 0))
    assert in_worker(sleep, 0.2) is None


def test_whoever_has_had_least_goes_first():
    def job(client):
        current_client.set(client)
        with queue.take(60):
            order.append(client)

    queue, order = WorkerQueue(), []
    greedy, classmate, stranger = Client("school", "a"), Client("school", "b"), Client("home", "c")
    threads = [threading.Thread(target=job, args=[each]) for each in (greedy, greedy, classmate, stranger)]
    token = current_client.set(greedy)
    with queue.take(60):
        for place, thread in enumerate(threads, 1):
            thread.start()
            wait_until(lambda place=place: len(queue._queue) == place)
        with pytest.raises(SolverBusy), queue.take(0):
            pass
    current_client.reset(token)
    for thread in threads:
        thread.join()
    assert order == [stranger, classmate, greedy, greedy]


def test_one_address_cannot_fill_the_waiting_room(monkeypatch):
    def enter(address):
        token = current_client.set(Client(address))
        try:
            places.enter_context(queue.waiting_room())
        except SolverBusy:
            return False
        finally:
            current_client.reset(token)
        return True

    monkeypatch.setattr("solver.workers.queue.MOST_WAITING", 3)
    monkeypatch.setattr("solver.workers.queue.MOST_WAITING_FROM_AN_ADDRESS", 2)
    queue = WorkerQueue()
    for _ in range(2):
        with ExitStack() as places:
            assert list(map(enter, "aaabc")) == [True, True, False, True, False]


def test_the_program_that_serves_us_is_not_run_again_in_the_worker(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text("import ripple_site.wsgi, solver.workers.pool as pool; print(pool.in_worker(abs, -1))")
    assert Server(tmp_path, command=(sys.executable, script)).run().stdout == "1\n"
