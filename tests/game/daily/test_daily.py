from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from game.daily import schedule
from game.players import streaks
from game.stock import inventory
from tests.markup import on_one_line

MONDAY = date(2026, 3, 2)


@pytest.fixture(autouse=True)
def monday_noon(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 2, 12, tzinfo=UTC))


def test_everyone_gets_the_same_puzzle_however_the_stock_grows(stocked, open_tab, stranger):
    stocked(count=2)
    mine = open_tab("/daily/")
    stocked(count=4)
    assert open_tab("/daily/", client=stranger).puzzle == mine.puzzle
    assert open_tab(f"/daily/{MONDAY}/").address == mine.address
    assert open_tab(f"/daily/{MONDAY - timedelta(7)}/").puzzle != mine.puzzle


def test_each_day_is_harder_or_larger_than_the_one_before():
    week = [schedule.kind_for(MONDAY + timedelta(days)) for days in range(7)]
    effort = [(difficulty.rank, side) for side, difficulty in week]
    assert effort == sorted(set(effort))


@pytest.mark.parametrize(
    ("offset", "today"),
    [("0", "03-02"), ("780", "03-03"), ("-720", "03-02"), ("9999999", "03-03"), ("x", "03-02")],
)
def test_the_date_is_the_players_own(client, db, offset, today):
    client.cookies["ripple_utc_offset"] = offset
    assert f'data-today="2026-{today}"' in client.get("/daily/").text


@pytest.mark.parametrize("day", ["2026-03-03", "2025-12-31", "2026-02-30", "0001-01-01"])
def test_days_to_come_and_days_that_never_were_are_not_there(client, db, day):
    client.cookies["ripple_utc_offset"] = "0"
    assert [request(f"/daily/{day}/").status_code for request in (client.get, client.post)] == [404, 404]


def test_a_missing_shelf_is_explained(client, db):
    assert "not ready" in client.post("/daily/", follow=True).text


@pytest.mark.parametrize(("days_ago", "length"), [([], 0), ([0, 1, 3], 2), ([1, 2], 2), ([2, 3], 0)])
def test_streak(days_ago, length):
    assert streaks.streak({MONDAY - timedelta(days) for days in days_ago}, MONDAY) == length


def test_catching_up_does_not_lengthen_the_streak(client, stocked, open_tab):
    stocked(), stocked(10, 5, "expert")
    open_tab("/daily/").solve()
    open_tab("/daily/2026-03-01/").solve()
    page = client.get("/daily/").text
    assert "a streak of 1 day\n" in page
    assert page.count(', solved"') == 2


@pytest.mark.django_db(transaction=True)
def test_players_who_open_a_day_at_once_agree(stocked):
    stocked(count=4)

    def ask(_):
        try:
            return schedule.puzzle_for(MONDAY)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1


def test_a_first_visit_from_where_it_is_already_tomorrow_finds_its_day(client, db):
    assert "Today, Tuesday 3 March" in client.get("/daily/2026-03-03/").text
    assert client.get("/daily/2026-03-04/").status_code == 404


def test_the_button_for_today_names_no_date(client, db):
    assert 'formaction="/daily/"> Play today’s puzzle' in on_one_line(client.get(f"/daily/{MONDAY}/").text)


def test_the_daily_counts_through_its_share_link(client, stocked, open_tab):
    stocked()
    link = schedule.puzzle_for(MONDAY).get_absolute_url()
    (tab := open_tab(link)).solve()
    assert "a streak of 1 day\n" in client.get("/daily/").text
    assert open_tab(link).address == open_tab("/daily/").address == tab.address


def test_neither_play_nor_a_booklet_gives_the_daily_away(stocked, open_tab):
    shelf = stocked(count=2)
    daily = schedule.puzzle_for(MONDAY)
    assert daily.parsed not in {open_tab("/play/", shelf).puzzle for _ in range(3)}
    assert daily not in inventory.pick(daily.shelf, 2, Random(0))
