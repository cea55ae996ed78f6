import os
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from game.stock import inventory
from ripple_site.middleware import StaticFiles
from solver.workers import jobs, pool
from tests.own_puzzles import parsed

# They need more set-up, so they run only when named: `make test-browsers`.
collect_ignore = ["other_browsers"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
settings.load_profile("seeded")

# mutmut forks for each fault. The parent's worker would never answer, which would pass for noticing it.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: setattr(pool, "_worker", None))


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since browsers and servers are often waited for."""
    return os.cpu_count() + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slowest start first, so that no worker is left with a long one at the end."""
    items.sort(key=lambda item: "browser/" not in item.nodeid)


def pytest_terminal_summary(terminalreporter):
    skipped = [each for each in terminalreporter.stats.get("skipped", []) if "browser/" in each.nodeid]
    if skipped:
        message = f"SKIPPED {len(skipped)} BROWSER TESTS. Install Chromium, or set RIPPLE_CHROMIUM."
        terminalreporter.write_sep("!", message, red=True, bold=True)


@pytest.fixture(scope="session", autouse=True)
def static_files_listed_once():
    """Each test client has middleware of its own, and listing the files takes longer than most tests."""
    files = StaticFiles().files
    with patch.object(StaticFiles, "add_files_from_finders", lambda self: self.files.update(files)):
        yield


@pytest.fixture(scope="session", autouse=True)
def starter_stock_parsed_once():
    with patch.object(inventory, "parse", parsed):
        yield


@pytest.fixture(autouse=True)
def nothing_worked_out_yet():
    jobs.results.clear()
