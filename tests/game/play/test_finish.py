"""What the finish says of others' times, of the pace, and of tomorrow."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.daily.schedule import kind_for
from game.models import Game, Player
from tests.game.solves import Solve
from tests.markup import on_one_line

pytestmark = pytest.mark.django_db


def solved_by_others(stored, seconds, **fields):
    now = timezone.now()
    for each in seconds:
        player = Player.objects.create()
        Game.objects.create(player=player, puzzle=stored, finished=now, elapsed_ms=1000 * each, **fields)


@pytest.mark.parametrize(
    ("seconds", "standing"), [(60, "quicker than most"), (110, "about as quick"), (300, "longer than most")]
)
def test_the_usual_time_is_told_once_twenty_others_have_solved_it_unaided(tab, seconds, standing):
    stored = tab.game.puzzle
    solved_by_others(stored, range(100, 119))
    solved_by_others(stored, [5], hints={"only place": 1})
    solved_by_others(stored, [5], began_filled=True)
    again = Game.objects.filter(elapsed_ms=100_000).get()
    Game.objects.create(player=again.player, puzzle=stored, finished=again.finished, elapsed_ms=5000)
    assert "others usually" not in tab.solve(1000 * seconds).text
    solved_by_others(stored, [900])
    page = tab.client.get(tab.address).text
    assert "others usually take <b>1:49</b>" in page and standing in page


def test_the_pace_shows_when_squares_were_filled_and_nothing_else(client):
    solve = Solve(client)
    solve.reason(len(solve.empty) // 2).wait(1000)
    assert re.search('data-pace="(.*?)"', solve.reason().send("check").text)[1] == "█▁▁▁▁▁▁▁▁█"


def test_a_daily_says_what_tomorrows_is_even_if_it_was_an_old_one(stocked, open_tab):
    stocked()
    today = timezone.now().date()
    side, difficulty = kind_for(tomorrow := today + timedelta(days=1))
    monday = today - timedelta(days=7 + today.weekday())
    said = f"Tomorrow, {tomorrow:%A}, the daily is <b>{side}×{side} {difficulty}</b>"
    assert said in on_one_line(open_tab(f"/daily/{monday}/").solve().text)
