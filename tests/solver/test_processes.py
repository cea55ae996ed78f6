import os
import subprocess

import pytest

from solver.processes import on_an_idle_core, start_module


def test_work_on_an_idle_core_gives_its_result_or_its_fault_and_leaves_the_caller_as_it_was():
    before = os.nice(0)
    assert (on_an_idle_core(lambda: os.nice(0)), os.nice(0)) == (19, before)
    with pytest.raises(ZeroDivisionError):
        on_an_idle_core(lambda: 1 / 0)


def test_a_child_stays_in_our_session_where_low_priority_counts_but_out_of_reach_of_ctrl_c():
    with start_module("json.tool", stdout=subprocess.PIPE) as child:
        assert os.getsid(child.pid) == os.getsid(0)
        assert os.getpgid(child.pid) != os.getpgid(0)
        child.communicate(b"1")
