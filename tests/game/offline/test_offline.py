import html
import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from game.models import Game, Player
from game.players.streaks import streak_of
from solver.engine import solve
from tests.servers import Sender, puzzle_on

MONDAY = date(2026, 3, 2)
HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def now(monkeypatch):
    moment = [datetime(2026, 3, 2, 12, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: moment[0])
    return moment


@pytest.fixture
def spares(client, stocked, open_tab):
    """By day, or by number, the address that each spare will have, and its page."""
    stocked(8), stocked(8, 5, "medium")
    open_tab("/play/", stocked(count=6))
    found = re.findall(
        r'data-day="(\S*)"[^>]* data-spare>\s*<a href="(\S+)"[^>]* data-from="(\S+)"',
        client.post("/offline/").text,
    )
    return {
        day or index: (address, client.get(source).text) for index, (day, address, source) in enumerate(found)
    }


def begin(client, spare, *more, age_ms=0, east=0):
    address, page = spare
    sender, ticket = Sender("page"), html.unescape(re.search('data-ticket="(.*?)"', page)[1])
    moves = [sender.move("begin") | {"ticket": ticket, "east": east}, *(sender.move(*move) for move in more)]
    sent = json.dumps([move | {"made": 100 * HOUR_MS - age_ms} for move in moves])
    return client.post(f"{address}moves/", {"moves": sent, "now": 100 * HOUR_MS})


def solving(page):
    puzzle = puzzle_on(page)
    answer = solve(puzzle).solution
    return [("enter", [square], answer[square]) for square in puzzle.squares if not puzzle.givens[square]]


def test_a_device_gets_three_days_and_three_new_puzzles_and_no_game_is_stored(spares):
    assert list(spares) == ["2026-03-02", "2026-03-03", "2026-03-04", 3, 4, 5]
    assert len({Game.objects.get().puzzle.parsed, *(puzzle_on(page) for _, page in spares.values())}) == 7


def test_a_spare_becomes_one_game_however_often_its_beginning_arrives(client, spares):
    assert [begin(client, spares[3], ("fill",)).status_code for _ in range(2)] == [200, 200]
    assert (Game.objects.count(), Game.objects.latest("id").version) == (2, 2)
    assert puzzle_on(client.get(spares[3][0]).text) == puzzle_on(spares[3][1])


def test_a_ticket_is_good_only_for_its_own_game_and_device(client, spares, stranger, open_tab, stocked):
    open_tab("/play/", stocked(), client=stranger)
    assert begin(stranger, spares[3]).status_code == 404
    assert begin(client, (spares[4][0], spares[3][1])).status_code == 404
    client.post("/games/delete/")
    assert begin(client, spares[3]).status_code == 404
    assert Game.objects.count() == 1


@pytest.mark.parametrize(("hours_ago", "east", "streak"), [(26, 0, 1), (2, 0, 0), (26, 600, 0), (6, -600, 1)])
def test_the_streak_counts_the_day_that_was_played_where_it_was_played(
    client, spares, now, hours_ago, east, streak
):
    now[0] += timedelta(hours=28 if hours_ago > 20 else 24)
    daily = spares["2026-03-02"]
    begin(client, daily, *solving(daily[1]), ("finish",), age_ms=hours_ago * HOUR_MS, east=east)
    game = Game.objects.get(day=MONDAY)
    assert game.started == game.finished == now[0] - timedelta(hours=hours_ago)
    assert streak_of(Player.objects.get(), MONDAY + timedelta(1)) == streak


def test_a_finish_that_the_board_does_not_bear_out_is_not_taken(client, spares):
    assert "data-finished" not in begin(client, spares[3], *solving(spares[3][1])[1:], ("finish",)).text


def test_hints_that_the_page_gave_count_once_each(tab):
    hints = [["only place", "1"], ["mistake", "2"], ["no such technique", "3"], ["only place", "4"]]
    moves = [tab.move("hinted") | {"hint": hint} for hint in hints]
    for _ in range(2):
        assert 'data-hints="3"' in tab.post(moves).text
    assert tab.game.hints == {"only place": 2, "mistake": 1}


def test_a_visitor_who_has_never_played_has_nothing_to_pack(client, db):
    assert client.post("/offline/").status_code == 204


def test_a_shelf_that_has_run_out_is_made_up_from_its_neighbours(client, stocked, open_tab):
    stocked(6, 5, count=1), stocked(6, 6, count=4)
    open_tab("/play/", stocked(6, 4))
    assert client.post("/offline/").text.count('data-day="" data-elapsed="0" data-spare') == 3
