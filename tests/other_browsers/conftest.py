"""Playwright drives only its own builds of Firefox and WebKit. Selenium drives the system's."""

import sys
from pathlib import Path

import pytest

from tests.other_browsers import drivers
from tests.other_browsers.window import LONGEST_WAIT, Window
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    command = sys.executable, Path(__file__).with_name("watched_site.py")
    with Server(tmp_path_factory.mktemp("site"), command) as running:
        yield running


@pytest.fixture(scope="session", params=[drivers.firefox, drivers.webkit])
def driver(request):
    with request.param() as driver:
        driver.set_page_load_timeout(LONGEST_WAIT)
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture
def window(driver, server):
    """A new visitor's. A script error that the test has not taken fails it."""
    window = Window(driver, server.url)
    yield window
    errors = window.take_errors()
    window.forget_visitor()
    assert not errors
