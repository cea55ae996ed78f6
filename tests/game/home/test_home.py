from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.markup import on_one_line


@pytest.fixture(autouse=True)
def friday(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 6, 12, tzinfo=UTC))


def test_a_player_sees_their_game_todays_grid_the_week_and_the_streak(client, tab, stocked, open_tab):
    stocked(8, 5, "hard")
    open_tab("/daily/").solve()
    page = on_one_line(client.get("/").text)
    for part in f'href="{tab.address}"', "8×8 hard · solved in", "<b>1</b> day in a row", '"6 March, solved"':
        assert part in page
    assert (page.count('class="thumbnail"'), page.count('class="day')) == (2, 7)


def test_play_now_gives_the_kind_last_chosen_or_else_the_kind_played(stocked, open_tab):
    def play_now():
        return str(open_tab("/play/", {"usual": 1}).game.puzzle)

    stocked(count=2), stocked(8, 5, "hard", count=2)
    assert play_now() == "6×6 easy"
    open_tab("/daily/")
    assert play_now() == "8×8 hard"
    open_tab("/play/", stocked())
    assert play_now() == "6×6 easy"
