"""A booklet that the shelves are short of."""

import html
import re
from datetime import timedelta

import pytest

from game.models import StoredPuzzle
from game.stock import inventory
from game.stock.restocking import neediest_shelf
from ripple_site.models import Usage
from solver.workers import long_jobs
from tests.game.printing.test_printing import PAPER, addresses, pages

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def one_puzzle_a_slice(monkeypatch):
    monkeypatch.setattr(long_jobs, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(long_jobs, "in_worker", lambda make, shelf: make(shelf))


@pytest.fixture
def fields(stocked):
    return stocked() | PAPER | {"count": 3, "press": "p" * 20}


def refresh_of(response):
    found = re.search(r'http-equiv="refresh" content="\d; url=([^"]+)', response.text)
    return found and found[1]


def codes(response):
    return [address for page in pages(response) for address in addresses(page)]


def test_refreshing_alone_shows_progress_and_ends_in_the_booklet_once(client, fields):
    page = client.post("/print/", fields, follow=True)
    for have in 1, 2:
        assert f"{have} of 3 puzzles ready" in page.text
        page = client.get(refresh_of(page), follow=True)
    assert len(set(codes(client.get(refresh_of(page))))) == 3
    assert inventory.counts()[StoredPuzzle.objects.first().shelf] == (3, 0)
    assert not refresh_of(client.get(page.request["PATH_INFO"]))


def test_cancel_and_make_another_keep_what_was_chosen(client, fields):
    chosen = fields | {"title": "Year 6 & 7", "rules": "on"}
    making = client.post("/print/", chosen, follow=True)
    ready = client.get(refresh_of(client.get(refresh_of(making), follow=True)), follow=True)
    for page, label in (making, "Cancel"), (ready, "Make another"):
        form = client.get(html.unescape(re.search(f'href="([^"]+)">{label}', page.text)[1])).context["form"]
        assert [form[name].value() for name in ("title", "count", "rules", "climb")] == [
            "Year 6 & 7",
            3,
            True,
            False,
        ]
        assert not form.is_bound


def test_two_tabs_share_the_work_and_a_booklet_stays_the_same_as_its_shelf_grows(client, fields, stocked):
    first, second = (client.post("/print/", fields).url for _ in range(2))
    assert "2 of 3" in client.get(f"{first}?more", headers=HTMX).text
    for tab in second, first:
        assert client.get(f"{tab}?more", headers=HTMX)["HX-Refresh"] == "true"
    assert StoredPuzzle.objects.count() == 3
    file = client.get(first).url + "pdf/"
    before = codes(client.get(file))
    stocked(count=8)
    assert codes(client.get(file)) == before


def test_a_cancelled_booklet_leaves_its_puzzles_fresh(client, fields):
    making = client.post("/print/", fields, follow=True)
    assert "2 of 3" in client.get(refresh_of(making), follow=True).text
    assert inventory.counts()[StoredPuzzle.objects.first().shelf] == (2, 2)


def test_a_shelf_that_a_booklet_has_drawn_on_is_the_stockers_next(client, db):
    inventory.load_starter_stock()
    client.post("/print/", PAPER | {"size": 12, "biggest_room": 7, "difficulty": "hard", "count": 2})
    assert str(neediest_shelf(inventory.counts())) == "12×12 hard, rooms up to 7"


def test_an_address_that_is_cut_or_old_or_has_lost_a_puzzle_leads_back_to_the_form(
    client, fields, monkeypatch
):
    def is_turned_back(address):
        return "no longer works" in client.get(address, follow=True).text

    making = client.post("/print/", fields).url
    ready = client.post("/print/", fields | {"count": 1, "leave_page": ""}).url
    assert not is_turned_back(making) and not is_turned_back(ready)
    assert is_turned_back(making[:-3] + "/") and is_turned_back(making.replace("making", "ready"))
    StoredPuzzle.objects.all().delete()
    assert is_turned_back(f"{ready}pdf/")
    monkeypatch.setattr(long_jobs, "_ADDRESS_LIFE", timedelta(seconds=-1))
    assert is_turned_back(making)


def test_fetching_a_booklet_counts_as_printing(client, fields, settings):
    settings.RATE_LIMITS = True
    file = client.post("/print/", fields | {"count": 1, "leave_page": ""}).url + "pdf/"
    Usage.objects.update(count=29)
    assert [client.get(file).status_code for _ in range(2)] == [200, 429]


def finished(client, response):
    """The PDF of a booklet, however long it takes."""
    while response.status_code == 302 and "/making/" in response.url:
        while (ready := client.get(f"{response.url}?more")).status_code != 302:
            pass
        response = client.get(f"{ready.url}pdf/")
    return pages(response)


def test_another_booklet_has_other_puzzles_even_if_they_must_be_made(client, stocked):
    fields = stocked(count=2) | {"count": 3, "paper": "A4", "per_page": 4}
    booklets = [finished(client, client.post("/print/", fields)) for _ in range(2)]
    assert len({address for booklet in booklets for address in addresses(booklet[0])}) == 6


def test_a_booklet_that_was_waited_for_is_in_the_language_that_it_was_ordered_in(client, stocked):
    fields = stocked() | {"count": 2, "paper": "A4", "per_page": 4, "rules": "on"}
    assert "「波紋」" in finished(client, client.post("/print/?lang=ja", fields))[0].extract_text().replace(
        "\n", ""
    )
