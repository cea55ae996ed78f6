import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from game.course import attempts
from game.guide.exercises import exercise
from game.models import Attempt, Game, Player
from game.stock import inventory
from solver.engine import explain, solve
from solver.engine.techniques import LADDER, TECHNIQUES
from tests.game.my_data.keys import join
from tests.game.solves import Solve

pytestmark = pytest.mark.django_db
SINGLES = "one-square room", "single square", "only place"


def answer(client, key, at, **instead):
    found = exercise(TECHNIQUES[key], at)
    square, number = (found.steps[0].place or found.steps[0].remove)[0]
    fields = {"at": at} | (instead or {"square": found.puzzle.name(square), "number": number})
    return client.post(f"/guide/try/{key.replace(' ', '-')}/", fields).text


def master(client, *keys):
    for key in keys:
        for at in range(1, 5):
            answer(client, key, at)


def up_next(client):
    (card,) = re.findall('id="next-step".*?</section>', client.get("/guide/course/").text, re.S)
    return re.search('(?:href|action)="(.*?)"', card)[1], re.search('primary"[^>]*>(.*?)<', card)[1]


def progress(client):
    kept = client.get("/games/download/").json()["progress"]
    return {key: "".join("-+"[each["right"]] for each in skill["attempts"]) for key, skill in kept.items()}


def test_reading_stores_nothing_and_an_old_address_still_judges(client):
    found = exercise(TECHNIQUES["every ripple"], 2)
    square, number = found.steps[0].remove[0]
    asked = {"at": 2, "square": found.puzzle.name(square), "number": number}
    assert "Yes, well spotted" in client.get("/guide/try/every-ripple/", asked).text
    assert f"can’t be {number}" in client.get("/guide/try/every-ripple/", {"at": 2, "show": 1}).text
    assert "Choose a square first" in answer(client, "chain", 1, square="<b>", number="x")
    assert [client.get(f"/guide/{page}/").status_code for page in ("course", "try/search", "x")] == [
        200,
        404,
        404,
    ]
    assert not Player.objects.exists()


def test_only_the_first_try_counts_and_a_nudge_comes_before_show_me(client):
    assert "Show me" not in client.get("/guide/try/only-place/").text
    assert "Show me" in answer(client, "only place", 1, nudge=1)
    assert "Yes, well spotted" in answer(client, "only place", 1)
    for _ in range(2):
        answer(client, "only place", 2)
    found = exercise(TECHNIQUES["every ripple"], 2)
    square = found.steps[0].remove[0][0]
    true = solve(found.puzzle).solution[square]
    assert "can’t rule out" in answer(
        client, "every ripple", 2, square=found.puzzle.name(square), number=true
    )
    assert progress(client) == {"only place": "-+", "every ripple": "-"}


def test_only_the_latest_attempts_are_stored(client, monkeypatch):
    monkeypatch.setattr(attempts, "KEPT", 3)
    master(client, "only place")
    assert sorted(Attempt.objects.values_list("exercise", flat=True)) == [2, 3, 4]


def test_the_button_leads_from_the_first_game_to_lessons_exercises_a_puzzle_and_what_is_due(client, open_tab):
    inventory.load_starter_stock()
    assert up_next(client)[0] == "/guide/first-game/"
    open_tab("/play/", {"usual": 1})  # As Skip does.
    assert up_next(client) == ("/guide/one-square-room/", "Learn: one-square room")
    answer(client, "one-square room", 1)
    assert up_next(client) == ("/guide/try/one-square-room/", "Practise: one-square room")
    master(client, *SINGLES)
    for key in "only place", "every ripple":
        master(client, key)
        address, label = up_next(client)
        tab = open_tab(address)
        assert label == "Start the puzzle"
        hardest = max((TECHNIQUES[step.technique] for step in explain(tab.puzzle)), key=LADDER.index)
        assert hardest.key == key
        assert open_tab(up_next(client)[0]).address == tab.address
        assert "My course" in tab.solve().text
    assert up_next(client)[1] == "Learn: naked set"
    Attempt.objects.filter(technique="every ripple").update(made=timezone.now() - timedelta(days=30))
    assert up_next(client) == ("/guide/try/every-ripple/", "Refresh: every ripple")
    for at in 5, 6, 7:
        answer(client, "every ripple", at)
    assert up_next(client)[1] == "Learn: naked set"


def test_a_finished_game_counts_once_and_its_hints_count_against(stocked, open_tab, client):
    tab = open_tab("/play/", stocked(difficulty="medium"))
    tab.post(endpoint="hint")
    (hinted,) = tab.game.hints
    for square, number in (placed for step in explain(tab.puzzle) for placed in step.place):
        tab.play("enter", [square], number)
    assert progress(client) == {}
    tab.post(endpoint="check")
    assert "Growing" in client.get("/games/").text
    credited = progress(client)
    assert "-" in credited[hinted]
    assert "+++" in credited.values()
    assert progress(client) == credited


def test_a_hint_in_a_game_is_no_reason_to_skip_the_lesson(client):
    master(client, *SINGLES)
    player = Player.objects.get()
    player.attempts.create(technique="only place", is_right=True)
    player.attempts.create(technique="every ripple", is_right=False)
    assert up_next(client) == ("/guide/every-ripple/", "Learn: every ripple")


def test_a_backlog_of_games_is_read_a_few_at_a_time(stocked, open_tab, client, monkeypatch):
    for _ in range(2):
        open_tab("/play/", stocked()).solve()
    ticks = iter(range(99))
    monkeypatch.setattr(attempts, "monotonic", lambda: next(ticks) * 0.015)
    assert ["Reading your latest" in client.get("/games/").text for _ in range(2)] == [True, False]
    assert not Game.objects.filter(is_credited=False).exists()


def test_progress_moves_with_a_key_outlasts_pruning_and_goes_with_delete_everything(client, stranger):
    client.get("/guide/first-game/")
    answer(client, "only place", 1)
    answer(stranger, "chain", 1)
    join(stranger, client)
    Player.objects.update(created=timezone.now() - timedelta(days=99))
    call_command("prune")
    assert progress(client) == progress(stranger) == {"only place": "+", "chain": "+"}
    client.post("/games/delete/")
    assert not Attempt.objects.exists()
    assert not client.cookies["ripple_taught"].value


def test_a_game_that_two_pages_read_at_once_is_credited_once(client, monkeypatch):
    player, counts = Solve(client).reason().finish().player, []

    def let_another_page_in(game):
        monkeypatch.undo()
        attempts.credit_games(player)
        counts.append(Attempt.objects.count())
        return attempts.evidence_in(game)

    monkeypatch.setattr(attempts, "evidence_in", let_another_page_in)
    attempts.credit_games(player)
    assert [Attempt.objects.count()] == counts != [0]
