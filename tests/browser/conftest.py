import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests import chromium
from tests.servers import Server

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


# Not for the whole session: Playwright's event loop would stop later tests from using Django's ORM.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    try:
        launched = chromium.launch(playwright)
    except Error as error:
        if os.environ.get("RIPPLE_REQUIRE_BROWSER"):
            raise
        pytest.skip(f"no browser: {error.message.splitlines()[0]}")
    yield launched
    launched.close()


@pytest.fixture
def complaints():
    """Console errors, policy violations among them, and outside requests. Any that is left fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(playwright, browser, server, complaints):
    """Only a page with a `profile` folder, which outlasts its browser, keeps anything for playing offline."""
    contexts = []

    def open_one(*, phone=False, breaks_network=False, profile=None, **options):
        def on_console(message):
            if message.type == "error" and not (breaks_network and _is_about_a_failed_request(message.text)):
                complaints.append(message.text)

        options = {"base_url": server.url} | (PHONE if phone else DESKTOP) | options
        context = (
            chromium.launch(playwright, profile, **options) if profile else browser.new_context(**options)
        )
        if not profile:
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        context.on("console", on_console)
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        context.on(
            "request", lambda sent: sent.url.startswith("http://127.0.0.1:") or complaints.append(sent.url)
        )
        contexts.append(context)
        page = context.new_page()
        page.language = options.get("locale")
        return page

    yield open_one
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(phone=True)


def _is_about_a_failed_request(text):
    return text.startswith(("Failed to load resource", "htmx:", "Manifest fetch", "Response Status Error"))
