"""A class behind one address is never refused, and one greedy client is."""

import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse
from django.utils import timezone

from game.guide.diagrams import EXAMPLE
from game.stock import inventory
from game.stock.forms import FIRST_CHOICE
from ripple_site.limits import accounts, admission, capacity, clients, quotas
from ripple_site.models import Usage
from solver.formats import to_link
from solver.views.page import solver_address
from solver.workers import queue
from tests.servers import Sender, wait_until

LINK = to_link(EXAMPLE)


@pytest.fixture
def browser(db, monkeypatch):
    """Makes browsers that share one web process, whose clock stands still and whose requests take 10 ms."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(accounts, "monotonic", lambda: 1000)
    monkeypatch.setattr(admission, "thread_time", lambda: next(ticks) / 100)
    handler = Client().handler

    def make(name, address="192.0.2.1"):
        made = Client(REMOTE_ADDR=address)
        made.handler = handler
        if name:
            made.cookies["csrftoken"] = name.rjust(32, "x")
        return made

    return make


def statuses(requests):
    return [response.status_code for response in requests]


def declarations(routes, address="", limits=None):
    """Each route beneath these, with the limits that are declared for it."""
    address, limits = address + str(routes.pattern), getattr(routes, "limits", limits)
    if isinstance(routes, URLPattern):
        return [(address, limits)]
    # Only the routes that Django makes may be declared all at once.
    limits = limits if address.startswith("^/admin/") else None
    return [found for each in routes.url_patterns for found in declarations(each, address, limits)]


def test_every_route_declares_its_limits():
    found = declarations(get_resolver())
    assert {"^/play/<slug:key>/moves/", "^/admin/game/storedpuzzle/add/"} < dict(found).keys()
    assert [address for address, limits in found if limits is None] == [], "use `route` in place of `path`"


@pytest.mark.thorough
def test_a_class_of_thirty_is_never_refused(browser):
    inventory.load_starter_stock()
    pupils = [browser("") for _ in range(30)]
    seen = statuses(pupil.get(solver_address(LINK)) for pupil in pupils)
    for _ in range(3):
        for address in "/solver/read/", "/solver/solve/":
            seen += statuses(pupil.post(address, {"text": LINK}) for pupil in pupils)
        seen += statuses(pupil.post("/print/") for pupil in pupils)
        games = {pupil: pupil.post("/play/", FIRST_CHOICE).url for pupil in pupils}
        seen += statuses(pupil.post(f"{game}hint/", Sender("tab").fields()) for pupil, game in games.items())
    assert set(seen) == {200}


@pytest.mark.parametrize(("kind", "allowed"), [("hint", 125), ("link", 50), ("page", 500)])
def test_a_greedy_client_is_refused_for_a_time_and_its_classmate_is_not(browser, monkeypatch, kind, allowed):
    greedy = browser("greedy")
    hint = greedy.post("/play/import/", {"text": LINK}).url + "hint/"
    ask = {
        "hint": lambda: greedy.post(hint, Sender("tab").fields()),
        "link": lambda: greedy.get(solver_address(LINK)),
        "page": lambda: greedy.get("/robots.txt"),
    }[kind]
    seen = statuses(ask() for _ in range(allowed + 5))
    assert (set(seen[: allowed - 1]), set(seen[-4:])) == ({200}, {429})
    assert browser("classmate").get(solver_address(LINK)).status_code == 200
    wait = int(ask()["Retry-After"])
    monkeypatch.setattr(accounts, "monotonic", lambda: 1000 + wait)
    assert ask().status_code == 200


def test_changing_cookies_runs_out_the_address_but_a_classmates_moves_are_still_saved(browser, monkeypatch):
    monkeypatch.setattr(accounts, "ADDRESS", accounts.Allowance(0.1, 0.1))
    pupil = browser("pupil")
    game = pupil.post("/play/import/", {"text": LINK}).url
    assert statuses(browser(f"n{turn}").get("/robots.txt") for turn in range(15))[-1] == 429
    assert pupil.post(f"{game}moves/", Sender("tab").fields()).status_code == 200
    assert browser("far", "192.0.2.2").get("/robots.txt").status_code == 200


def test_a_browser_runs_three_requests_at_once_and_queues_only_so_many(rf):
    def slow(request):
        running.append(request)
        release.wait(60)
        return HttpResponse()

    running, seen, release = [], [], threading.Event()
    limit, request = admission.Admission(slow), rf.get("/", headers={"Cookie": "csrftoken=a"})
    request.htmx = True
    threads = [threading.Thread(target=lambda: seen.append(limit(request).status_code)) for _ in range(14)]
    for thread in threads:
        thread.start()
    wait_until(lambda: len(seen) == 2 and len(running) >= 3)
    assert (seen, len(running)) == ([429, 429], 3)
    release.set()
    for thread in threads:
        thread.join()
    assert seen[2:] == [200] * 12


def test_a_request_does_not_wait_for_ever_behind_three_that_have_stalled(rf, monkeypatch):
    def stall(request):
        running.append(request)
        return HttpResponse(release.wait(20))

    monkeypatch.setattr(capacity, "LONGEST_WAIT", 0)
    running, release = [], threading.Event()
    limit, request = admission.Admission(stall), rf.get("/")
    request.htmx = True
    for _ in range(3):
        threading.Thread(target=limit, args=[request]).start()
    wait_until(lambda: len(running) == 3)
    status = limit(request).status_code
    release.set()
    assert status == 429


@pytest.mark.parametrize(
    ("address", "most", "subject"),
    [
        ("/solver/solve/", 60, "solving"),
        ("/solver/read/", 60, "importing"),
        ("/solver/picture/", 30, "pictures"),
        ("/play/import/", 60, "importing"),
        ("/play/share/", 60, "importing"),
        ("/print/", 30, "printing"),
        ("/play/", 120, "starting games"),
        ("/puzzle/none/", 120, "starting games"),
        ("/daily/2020-01-01/", 120, "starting games"),
        ("/key/", 120, "starting games"),
        ("/key/use/", 120, "starting games"),
        ("/guide/try/only-place/", 120, "answers"),
        ("/offline/", 30, "requests"),
        (reverse("admin:login"), 10, "signing in"),
    ],
)
def test_too_many_posts_get_a_friendly_429_until_the_time_is_up(browser, settings, address, most, subject):
    def is_refused(who):
        return who.post(address).status_code == 429

    client = browser("a")
    assert not is_refused(client)
    Usage.objects.update(count=most - 1)
    assert [is_refused(client) for _ in range(2)] == [False, True]
    refusal = client.post(address)
    assert f"a lot of {subject} in a short time. Please try again in" in refusal.text
    assert int(refusal["Retry-After"]) > 0
    assert client.get(address).status_code != 429
    assert list(Usage.objects.values_list("count", flat=True)) == [most, most]
    assert is_refused(browser("b")) == (subject == "signing in")
    Usage.objects.update(count=10 * most)
    assert is_refused(browser("c"))
    assert not is_refused(browser("a", "192.0.2.2"))
    settings.RATE_LIMITS = False
    assert not is_refused(client)
    settings.RATE_LIMITS = True
    Usage.objects.update(expires="2020-01-01T00:00Z")
    assert not is_refused(client)


def test_a_forged_request_uses_up_no_quota(db):
    assert Client(enforce_csrf_checks=True).post(reverse("admin:login")).status_code == 403
    assert not Usage.objects.exists()


def test_if_nothing_can_be_counted_the_solver_works_but_no_password_is_tried(browser, monkeypatch):
    def fail():
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(quotas, "write_transaction", fail)
    assert browser("a").post("/solver/solve/", {"text": LINK}).status_code == 200
    with pytest.raises(OperationalError):
        browser("a").post(reverse("admin:login"))


def test_a_clock_that_is_put_back_makes_no_wait_longer(browser, monkeypatch):
    client, yesterday = browser("a"), timezone.now() - timedelta(days=1)
    assert client.post("/play/").status_code == 200
    Usage.objects.update(count=120)
    monkeypatch.setattr(timezone, "now", lambda: yesterday)
    assert "try again in 60 seconds" in client.post("/play/").text
    monkeypatch.setattr(timezone, "now", lambda: yesterday + timedelta(seconds=60))
    assert client.post("/play/").status_code == 200


def test_a_busy_solver_says_so_and_that_is_not_counted(browser, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 0)
    response = browser("a").post("/solver/solve/", {"text": LINK})
    assert (response.status_code, "solver is busy" in response.text) == (503, True)
    assert list(Usage.objects.values_list("count", flat=True)) == [0, 0]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "", "127.0.0.1"),
    ],
)
def test_only_trusted_proxies_say_who_the_client_is(rf, settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert clients.client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
