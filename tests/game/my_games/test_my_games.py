import re

from game.guide.diagrams import EXAMPLE
from game.models import Change, Device, Game, Player, StoredPuzzle
from game.my_games import totals
from solver.formats import parse, to_link


def test_games_times_and_hints_are_listed(client, stocked, open_tab):
    shelf = stocked(count=4)
    for seconds in (200, 61, 90):
        open_tab("/play/", shelf).solve(ms=seconds * 1000)
    unfinished = open_tab("/play/", shelf)
    unfinished.post(endpoint="hint")
    page = client.get("/games/").text
    (chart,) = re.findall('<figure class="times">.*?</figure>', page, re.S)
    assert re.findall("<(?:strong|dd)>(.*?)<", chart) == ["6×6 easy, rooms up to 5", "3", "1:01", "1:30"]
    assert [60 - int(top) for top in re.findall(r"60V(\d+)", chart)] == [60, 18, 27]
    assert f'href="{unfinished.address}"' in page
    ((technique, _),) = totals.hints_by_technique(Player.objects.get())
    assert f'href="/guide/{technique.replace(" ", "-")}/">{technique} × 1' in page


def test_every_game_can_be_reached_by_paging(client, stocked, open_tab):
    shelf = stocked()
    addresses = {open_tab("/play/", shelf).address for _ in range(14)}
    pages = client.get("/games/").text + client.get("/games/?unfinished=2").text
    assert set(re.findall(r'href="(/play/\w+/)"', pages)) == addresses


def test_the_download_holds_each_game_as_it_stands(tab):
    a, b = tab.roomy[:2]
    tab.post([tab.move("enter", [a], 2), tab.move("note", [b], 3)])
    (game,) = tab.client.get("/games/download/").json()["games"]
    assert parse(game["puzzle"]) == parse(game["pzprv3"]) == tab.puzzle
    assert (game["numbers"], game["notes"]) == ({tab.puzzle.name(a): 2}, {tab.puzzle.name(b): [3]})


def test_deleting_removes_all_of_mine_and_nothing_of_anyone_elses(tab, stocked, open_tab, stranger):
    tab.play("enter", [tab.free[0]], 1)
    open_tab("/play/import/", {"text": to_link(EXAMPLE)})
    theirs = open_tab("/play/", stocked(), client=stranger)
    assert "your 2 games" in tab.client.get("/games/delete/").text
    tab.client.post("/games/delete/")
    assert list(Game.objects.all()) == [theirs.game]
    assert [model.objects.count() for model in (Player, Device, StoredPuzzle, Change)] == [1, 1, 1, 0]


def test_a_hint_about_a_mistake_is_listed_and_a_hinted_solve_is_no_best(client, stocked, open_tab):
    shelf = stocked(count=3)
    open_tab("/play/", shelf).solve(ms=90_000)
    hinted = open_tab("/play/", shelf)
    hinted.post([hinted.move("enter", [hinted.roomy[0]], hinted.wrong_number(hinted.roomy[0]))], "hint")
    finish = hinted.solve(ms=30_000).text
    assert "your best is <b>1:30</b> and your usual <b>1:00</b>" in finish
    assert "a new best" not in finish
    page = client.get("/games/").text
    assert "mistake × 1" in page
    assert "<dt>Best</dt><dd>1:30</dd>" in page
    assert "a new best" in open_tab("/play/", shelf).solve(ms=80_000).text


def test_a_removed_game_goes_alone_and_is_not_dealt_again(client, stocked, open_tab):
    shelf = stocked(count=3)
    kept, removed = open_tab("/play/", shelf), open_tab("/play/", shelf)
    assert client.get("/games/").text.count('class="thumbnail"') == 2
    assert "Remove this game?" in client.get(f"{removed.address}remove/").text
    assert [client.post(f"{removed.address}remove/", {"press": "x"}).url for _ in range(2)] == ["/games/"] * 2
    assert list(Game.objects.all()) == [kept.game]
    assert open_tab("/play/", shelf).puzzle not in (kept.puzzle, removed.puzzle)


def test_a_time_that_shows_the_same_as_the_best_is_no_new_best(stocked, open_tab):
    told = [open_tab("/play/", stocked()).solve(ms=ms).text for ms in (5900, 5100, 4900)]
    assert ["a new best" in text for text in told] == [False, False, True]
