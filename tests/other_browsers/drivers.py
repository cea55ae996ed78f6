"""Starting Firefox and WebKit from PATH.

Selenium is always given a driver's path, since without one it would download a driver.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("RIPPLE_REQUIRE_BROWSER") else pytest.skip
        give_up(f"{names[0]} is not on PATH. .ci/run shows how to install it.")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    # Nothing but our own server is ever to be contacted, and that has no name to look up.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
