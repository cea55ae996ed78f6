"""Measuring, and printing each figure beside its target."""

import re
import resource
import statistics
import sys
import time
from pathlib import Path


def heading(text):
    print(f"\n{text}", flush=True)


def figure(label, value, unit, at_most=None, *, at_least=None):
    target = at_least if at_most is None else at_most
    is_met = target is not None and (value >= target if at_most is None else value <= target)
    verdict = "" if target is None else f"target {target:g}: {'met' if is_met else 'MISSED'}"
    shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"  {label:<62}{shown:>8} {unit:<8}{verdict}", flush=True)


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def peak_megabytes():
    if (status := Path("/proc/self/status")).exists():  # There, `getrusage` starts from the parent's peak.
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def milliseconds(action, clock=time.perf_counter):
    start = clock()
    action()
    return 1000 * (clock() - start)
