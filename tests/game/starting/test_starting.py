import io
import re

import pytest
from PIL import Image

from game.guide.diagrams import EXAMPLE
from game.models import Game, Player, StoredPuzzle
from game.starting import views
from game.stock import inventory
from game.stock.forms import choice_like
from solver.engine import Result, Verdict, solve
from solver.engine.explanation import Analysis
from solver.engine.techniques import Difficulty
from solver.formats import to_link, to_pzprv3
from solver.generator import generate
from solver.generator.shelves import Shelf


def test_the_home_page_starts_a_game_in_one_press(client, stocked, open_tab):
    stocked()
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', client.get("/").text))
    assert str(open_tab("/play/", fields).game.puzzle) == "6×6 easy"
    assert client.cookies["ripple_player"]["httponly"]


def test_the_form_remembers_the_last_choice(client, stocked, open_tab):
    open_tab("/play/", stocked(7, 6, "medium"))
    assert re.findall(r'value="(\w+)"[^>]* checked', client.get("/play/").text) == ["7", "6", "medium"]


def test_an_oblong_size_is_dealt_remembered_and_offered_again(client, db, open_tab):
    made = generate(Shelf(18, 10, 7, Difficulty.EASY), 0)
    inventory.store(made.puzzle, made.solution, made.grade)
    choice = {"size": "18x10", "biggest_room": 7, "difficulty": "easy"}
    stored = open_tab("/play/", choice).game.puzzle
    assert stored.parsed == made.puzzle
    assert choice_like(stored) == choice == Player.objects.get().last_choice
    assert re.findall(r'value="(\w+)"[^>]* checked', client.get("/play/").text) == ["18x10", "7", "easy"]


def test_a_shelf_that_does_not_exist_is_refused_with_the_choices(client, db):
    response = client.post("/play/", {"size": 6, "biggest_room": 9, "difficulty": "easy"})
    assert "At 6×6, the biggest room can be 4, 5, 6 or 7." in response.text


def test_an_empty_shelf_is_never_made_up_for_from_another(client, stocked):
    response = client.post("/play/", stocked() | {"difficulty": "hard"})
    assert "That shelf is empty" in response.text
    assert not Player.objects.exists()


def test_no_puzzle_comes_twice_until_all_have_and_old_games_stay(stocked, open_tab):
    shelf = stocked(count=3)
    puzzles = [open_tab("/play/", shelf).puzzle for _ in range(5)]
    assert len(set(puzzles[:3])) == 3
    assert puzzles[3:] == puzzles[:2]
    assert Game.objects.unfinished().count() == 5


def test_a_shared_link_gives_the_puzzle_and_not_the_game(tab, stranger, open_tab):
    tab.play("enter", [tab.free[0]], 1)
    address = re.search(
        r'id="share-link"[^>]*value="http://testserver([^"]+)"', tab.client.get(tab.address).text
    )[1]
    assert "Play this puzzle" in stranger.get(address).text
    theirs = open_tab(address, client=stranger)
    assert (theirs.puzzle, theirs.entries) == (tab.puzzle, {})
    assert open_tab(address).address == tab.address


def test_play_this_keeps_a_files_entries_and_stays_out_of_the_stock(db, open_tab):
    entries = [0] * 25
    entries[0], entries[7] = solve(EXAMPLE).solution[0], 9
    tab = open_tab("/play/import/", {"text": to_pzprv3(EXAMPLE, entries, {2: [1, 4, 20]})})
    assert (tab.entries, tab.notes) == ({0: entries[0]}, {2: [1, 4]})
    assert not any(count.total for count in inventory.counts().values())
    assert "Congratulations" in tab.solve().text


@pytest.mark.parametrize("text", ["", "nonsense", to_link(EXAMPLE.with_givens([0] * 25))])
def test_only_a_unique_puzzle_can_be_played(client, db, text):
    assert client.post("/play/import/", {"text": text}).status_code == 400
    assert not Game.objects.exists()


def test_a_sample_is_never_the_same_as_the_last(client, stocked):
    stocked(), stocked(7)
    first, second = StoredPuzzle.objects.values_list("link", flat=True)
    for _ in range(5):
        assert f'data-link="{second}"' in client.get("/solver/sample/", {"last": first}).text


def test_a_shared_link_has_a_picture_with_the_walls_and_givens(tab, stranger):
    page = stranger.get(tab.game.puzzle.get_absolute_url()).text
    picture = stranger.get(re.search('property="og:image"\\s+content="http://testserver(.*?)"', page)[1])
    image, puzzle = Image.open(io.BytesIO(picture.content)).convert("L"), tab.puzzle
    title = image.crop((0, 0, image.width, 90))
    assert title.getextrema()[0] < 100
    image = image.crop((0, 90, *image.size))
    left, top, right, _ = image.point(lambda grey: grey < 100).getbbox()
    side = (right - left) // puzzle.width
    for square in puzzle.squares:
        x, y = left + side * (square % puzzle.width), top + side * (square // puzzle.width)

        def is_inked(*box, x=x, y=y):
            return (
                image.crop(
                    [start + side * part for start, part in zip((x, y, x, y), box, strict=True)]
                ).getextrema()[0]
                < 100
            )

        is_walled = square % 6 == 5 or puzzle.room_of[square] != puzzle.room_of[square + 1]
        assert (is_inked(0.3, 0.3, 0.7, 0.7), is_inked(0.9, 0.4, 1.1, 0.6)) == (
            bool(puzzle.givens[square]),
            is_walled,
        )


@pytest.mark.parametrize(("slug", "cause"), [("abcdefg", "cut off"), ("a" * 16, "no puzzle at this link")])
def test_a_bad_puzzle_link_says_what_is_wrong_with_it(client, db, slug, cause):
    page = client.get(f"/puzzle/{slug}/")
    assert (page.status_code, cause in page.text, "a game" in page.text) == (404, True, False)


def test_a_puzzle_that_ran_out_of_time_is_not_said_to_lack_one_solution(client, db, monkeypatch):
    for module in inventory, views:
        monkeypatch.setattr(module, "analysis_of", lambda _: Analysis(Result(Verdict.TIMEOUT)))
    assert "Time ran out before" in client.post("/play/import/", {"text": to_link(EXAMPLE)}).text


def test_a_link_from_the_solver_starts_no_game_and_is_never_pruned(client, db):
    link = client.post("/play/share/", {"text": to_link(EXAMPLE)}).url
    assert "Play this puzzle" in client.get(link).text
    assert (Game.objects.count(), StoredPuzzle.objects.unused().count()) == (0, 0)
