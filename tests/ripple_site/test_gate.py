import threading

import pytest

from ripple_site import gate
from tests.servers import wait_until


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_request_waits_for_the_one_before_unless_that_is_slow(monkeypatch, is_slow):
    def second():
        with door.passing():
            order.append("second")

    monkeypatch.setattr(gate, "SLOW_AFTER_SECONDS", 0.001 if is_slow else 600)
    door, order, other = gate.Gate(), [], threading.Thread(target=second)
    with door.passing():
        other.start()
        wait_until(lambda: order if is_slow else order or door._line.locked())
        order.append("first")
    other.join()
    assert order == (["second", "first"] if is_slow else ["first", "second"])


def test_with_two_lanes_the_second_request_runs_and_the_third_waits(monkeypatch):
    def third():
        with door.passing():
            order.append("third")

    monkeypatch.setattr(gate, "SLOW_AFTER_SECONDS", 600)
    door, order, other = gate.Gate(lanes=2), [], threading.Thread(target=third)
    with door.passing(), door.passing():
        other.start()
        wait_until(lambda: order or door._line.locked())
        order.append("first two")
    other.join()
    assert order == ["first two", "third"]
