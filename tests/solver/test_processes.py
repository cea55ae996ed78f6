import os
import subprocess

from solver.processes import start_module


def test_a_child_stays_in_our_session_where_low_priority_counts_but_out_of_reach_of_ctrl_c():
    with start_module("json.tool", stdout=subprocess.PIPE) as child:
        assert os.getsid(child.pid) == os.getsid(0)
        assert os.getpgid(child.pid) != os.getpgid(0)
        child.communicate(b"1")
