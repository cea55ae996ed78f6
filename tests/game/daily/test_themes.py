from datetime import date, timedelta
from random import Random

import pytest

from game.daily import schedule
from game.management.commands import keep_stocked
from game.models import Daily, StoredPuzzle
from game.stock import inventory
from game.stock.themed import spent_theme, wishes_for
from game.themes import THEMES
from tests.solver.generator.sketches import check

SATURDAY = date(2026, 1, 3)


@pytest.fixture(autouse=True)
def new_site(db):
    inventory.load_starter_stock()


def test_a_new_site_has_a_sound_puzzle_for_each_saturdays_idea_and_deals_them_nowhere_else():
    weeks = [schedule.puzzle_for(SATURDAY + timedelta(weeks=week)) for week in range(len(THEMES) + 1)]
    assert len(set(weeks)) > len({stored.theme for stored in weeks}) == len(THEMES) >= 26
    for stored in weeks:
        check(wishes_for(stored.theme), stored.parsed, stored.answer)
    assert not any(schedule.puzzle_for(SATURDAY + timedelta(day)).theme for day in range(1, 7))
    assert not any(stored.theme for stored in inventory.pick(weeks[0].shelf, 99, Random(0)))


@pytest.mark.parametrize(("language", "name"), [("en", "Heart"), ("de", "Herz"), ("ja", "ハート")])
def test_its_page_and_its_game_have_its_name(client, language, name):
    client.cookies["ripple_language"] = language
    assert name in client.get(f"/daily/{SATURDAY}/").text
    assert f"<bdi>{name}</bdi>" in client.post(f"/daily/{SATURDAY}/", follow=True).text


def test_a_day_that_was_fixed_stays(client):
    plain = StoredPuzzle.objects.filter(theme="", width=10, difficulty="hard")[0]
    Daily.objects.create(day=SATURDAY, puzzle=plain)
    assert schedule.puzzle_for(SATURDAY) == plain
    assert "Heart" not in client.get(f"/daily/{SATURDAY}/").text


@pytest.mark.thorough
def test_the_stocker_makes_more_of_a_theme_that_has_run_out():
    StoredPuzzle.objects.filter(theme="spiral").delete()
    assert spent_theme() == "spiral"
    keep_stocked._add_one()
    assert spent_theme() is None
