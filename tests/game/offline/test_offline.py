import html
import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.models import Game, Player, StoredPuzzle
from game.players.identity import COOKIE
from game.players.streaks import streak_of
from solver.engine import solve
from tests.markup import on_one_line
from tests.servers import Sender, news_in, puzzle_on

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
        r'data-day="(\S*)"[^>]* data-unbegun>\s*<a href="(\S+)"[^>]* data-from="(\S+)"',
        client.post("/offline/", {"protocol": 3}).text,
    )
    return {
        day or index: (address, client.get(source).text) for index, (day, address, source) in enumerate(found)
    }


def begin(client, spare, *more, age_ms=0, east=0):
    address, page = spare
    sender = Sender("page")
    moves = [sender.move("begin", east=east), *(sender.move(*move) for move in more)]
    if moves[-1]["do"] == "finish":
        moves[-1]["marks"] = {move["squares"][0]: [move["number"], 0, 0] for move in moves[1:-1]}
    moves = [move | {"made": 100 * HOUR_MS - age_ms} for move in moves]
    copy = json.dumps({"ticket": news_in(page)["ticket"]})
    return client.post(f"{address}moves/", sender.fields(moves, now=100 * HOUR_MS, copy=copy))


def solving(page):
    puzzle = puzzle_on(page)
    answer = solve(puzzle).solution
    return [("enter", [square], answer[square]) for square in puzzle.squares if not puzzle.givens[square]]


def test_a_device_gets_three_days_and_three_new_puzzles_and_no_game_is_stored(spares):
    assert list(spares) == ["2026-03-02", "2026-03-03", "2026-03-04", 3, 4, 5]
    assert len({Game.objects.get().puzzle.parsed, *(puzzle_on(page) for _, page in spares.values())}) == 7


def test_a_spare_becomes_one_game_however_often_its_beginning_arrives(client, spares):
    assert [begin(client, spares[3], ("fill-blanks",)).status_code for _ in range(2)] == [200, 200]
    assert (Game.objects.count(), Game.objects.latest("id").version) == (2, 2)
    assert puzzle_on(client.get(spares[3][0]).text) == puzzle_on(spares[3][1])


def test_a_ticket_is_good_only_for_its_own_player_and_not_once_they_are_deleted(
    client, spares, stranger, open_tab, stocked
):
    open_tab("/play/", stocked(), client=stranger)
    assert begin(stranger, spares[3])["Ripple-Refusal"] == "not-yours"
    second_device = Client()
    second_device.cookies.load({COOKIE: client.cookies[COOKIE].value})
    client.post("/games/delete/")
    assert begin(second_device, spares[3])["Ripple-Refusal"] == "deleted"
    assert Game.objects.count() == Player.objects.count() == 1


def test_the_new_puzzles_that_a_device_gets_are_no_longer_fresh(spares):
    handed_out = {stored.parsed for stored in StoredPuzzle.objects.filter(handed_out=True)}
    assert handed_out == {Game.objects.get().puzzle.parsed, *(puzzle_on(spares[at][1]) for at in (3, 4, 5))}


def test_a_device_is_told_the_best_and_then_the_usual_time(client, stocked, open_tab):
    for seconds in 200, 61, 90:
        open_tab("/play/", stocked(count=3)).solve(ms=1000 * seconds)
    standing = re.search('data-standing="(.*?)"', client.post("/offline/", {"protocol": 3}).text)[1]
    assert list(json.loads(html.unescape(standing))["times"].values()) == [[61_000, 90_000]]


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
    assert not news_in(begin(client, spares[3], *solving(spares[3][1])[1:], ("finish",)).text)["isFinished"]


def test_hints_that_the_page_gave_count_once_each(tab):
    hints = [["only place", "1"], ["mistake", "2"], ["no such technique", "3"], ["only place", "4"]]
    moves = [tab.move("hinted") | {"hint": hint} for hint in hints]
    for _ in range(2):
        assert news_in(tab.post(moves).text)["hintsTaken"] == {"only place": 2, "mistake": 1}
    assert tab.game.hints == {"only place": 2, "mistake": 1}


def test_a_visitor_who_has_never_played_has_nothing_to_pack(client, db):
    assert client.post("/offline/", {"protocol": 3}).status_code == 204


def test_a_shelf_that_has_run_out_is_made_up_from_its_neighbours(client, stocked, open_tab):
    stocked(6, 5, count=1), stocked(6, 6, count=4)
    open_tab("/play/", stocked(6, 4))
    page = on_one_line(client.post("/offline/", {"protocol": 3}).text)
    assert page.count('data-day="" data-elapsed="0" data-unbegun') == 3
