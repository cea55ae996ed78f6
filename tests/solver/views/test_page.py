import csv
import html
import random
import re
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.guide.exercises import exercise
from solver.engine import solve
from solver.engine.explanation import analyse, next_steps
from solver.engine.puzzle import Puzzle
from solver.engine.techniques import TECHNIQUES
from solver.formats import parse, to_link, to_pzprv3, to_text
from solver.views import page
from solver.workers import jobs
from tests.own_puzzles import starter_puzzles
from tests.shared_puzzles import FOLDER, needs_shared_puzzles
from tests.strategies import drawn

PUZZLE = starter_puzzles("expert", sizes=(7,))[0]
ROWS_AS_ROOMS = Puzzle.from_labels(12, 40, [square // 12 for square in range(480)])


@pytest.fixture(autouse=True)
def no_limits(settings):
    """Their counts are the solver's only use of the database."""
    settings.RATE_LIMITS = False


@pytest.fixture(params=[{}, {"HX-Request": "true"}], ids=["page", "htmx"])
def post(request, client):
    def post(action="solve", **fields):
        response = client.post(f"/solver/{action}/", fields, headers=request.param)
        assert response.status_code == 200
        return html.unescape(response.text)

    return post


def link_in(text):
    return html.unescape(re.search(r'data-link="([^"]*)"', text)[1])


def test_solving_gives_the_verdict_and_every_step_but_shows_no_answer_yet(post):
    text = post(text=to_text(PUZZLE))
    assert "Exactly one solution" in text
    assert ">expert</a>" in text
    assert len(re.findall(r'data-place="\d', text)) == PUZZLE.givens.count(0)
    assert not re.search(r'class="square free"[^>]*data-number="\d', text)
    hardest = int(re.search(r'data-step="(\d+)">Hardest', text)[1])
    assert re.search(
        r"/guide/(chain|\w+-set|\w+-pair|squeeze|lever|wing)/", text.split("<li data-place")[1 + hardest]
    )


def test_a_file_comes_before_a_paste_and_a_paste_before_the_drawing(post):
    first, second = drawn("AAB"), drawn("ABB")
    fields = {"text": to_link(second), "drawing": to_pzprv3(PUZZLE)}
    file = SimpleUploadedFile("book.txt", to_text(first).encode("utf-16"))
    assert link_in(post(file=file, **fields)) == to_link(first)
    assert link_in(post("read", **fields)) == to_link(second)
    assert link_in(post(**fields | {"text": " \n"})) == to_link(PUZZLE)


def test_a_blank_grid_asks_for_rooms(post):
    assert "Draw the rooms first" in post()


def test_bad_input_is_named_kept_and_stays_text(client):
    text = client.post("/solver/solve/", {"text": "<b>puzz.link/p?nurikabe/5/5/abc", "drawing": "kept"}).text
    assert "another kind of puzzle" in text
    assert "&lt;b&gt;puzz.link/p?nurikabe/5/5/abc</textarea>" in text
    assert 'name="drawing" value="kept"' in text


def test_no_solution_marks_the_givens_at_fault(post):
    text = post(text=to_link(drawn("AAABBB", ".3..3.")))
    assert "The 3s at B1 and E1 need 3 squares between them" in text
    assert text.count('class="mistake"') == 2
    assert "Play this" not in text


def test_several_solutions_offer_the_givens_that_settle_it(post):
    text = post(text=to_link(drawn("AA")))
    assert "A1 and B1 are undecided" in text
    assert "Solution 2" in text
    assert re.search(r'data-ours\s+data-givens="[01]:[12] "', text)


def test_rooms_that_cannot_be_filled_are_each_outlined_once(post):
    text = post(text=to_link(drawn("ABCCDE")))
    (outline, _) = re.findall(r'class="outline" d="([^"]+)"', text)
    corners = {tuple(map(int, point.split())) for point in re.findall(r"[ML]([\d ]+)", outline)}
    assert {(x % 100, y) for x, y in corners} == {(9, 9), (9, 91), (91, 9), (91, 91)}


@pytest.mark.parametrize("filled", [0, 10, 49])
def test_next_step_tells_one_number_and_no_more(post, filled):
    answer = solve(PUZZLE).solution
    entries = [number * (square < filled) for square, number in enumerate(answer)]
    text = post(drawing=to_pzprv3(PUZZLE, entries), next_step=1)
    told = [tuple(map(int, pair)) for pair in re.findall(r'data-place="(\d+):(\d+)', text)]
    assert [(square >= filled, answer[square] == number) for square, number in told] == [(True, True)] * (
        filled < 49
    )
    assert ("You have solved it" in text) == (filled == 49)


def test_a_wrong_pencil_mark_is_mine_and_no_fault_of_the_puzzle(post):
    square = next(s for s in PUZZLE.squares if not PUZZLE.givens[s])
    drawing = to_pzprv3(PUZZLE, [9 * (each == square) for each in PUZZLE.squares])
    assert "Exactly one solution" in post(drawing=drawing)
    assert f'data-entries="{square}:0 "' in post(drawing=drawing, next_step=1)


def test_running_out_of_time_says_so(post, monkeypatch):
    monkeypatch.setattr(jobs, "in_worker", lambda work, *details: work(*details))
    monkeypatch.setattr(jobs, "analyse", lambda puzzle, *_, **options: analyse(puzzle, 0.05, **options))
    assert "Time ran out" in post(text=to_link(ROWS_AS_ROOMS))


def test_the_address_holds_even_the_largest_puzzle(client):
    rng = random.Random(0)
    labels = [(square // 300, square % 60 // 6) for square in range(3600)]
    link = to_link(Puzzle.from_labels(60, 60, labels, [rng.randint(16, 30) for _ in labels]))
    assert link_in(client.get(page.solver_address(link)).text) == link


@pytest.mark.parametrize("kind", ["pzprv3", "text"])
def test_an_export_reads_back(client, kind):
    assert parse(client.get(f"/solver/export/{kind}/", {"p": to_link(PUZZLE)}).content) == PUZZLE


def test_the_pzprv3_export_has_my_numbers_and_notes_and_a_dangling_wall(client):
    drawing = to_pzprv3(drawn("AA AA"), [3, 0, 0, 0], {1: [1, 2]}, stray_walls={(0, 1)})
    assert client.post("/solver/export/pzprv3/", {"p": drawing}).text == drawing


def test_the_svg_export_is_a_drawing_of_the_givens(client):
    picture = ElementTree.fromstring(
        client.get("/solver/export/svg/", {"p": to_link(drawn("AA B#", ".2 .."))}).text
    )
    assert [(text.get("x"), text.text) for text in picture.findall("{*}text")] == [("150", "2")]
    assert len(picture.findall("{*}rect")) == 2


@pytest.mark.parametrize("path", ["/solver/export/svg/", "/print/"])
def test_an_unreadable_address_is_explained(client, path):
    response = client.get(path, {"p": "ripple/9/9/0"})
    assert (response.status_code, "cut off" in response.text) == (400, True)


@needs_shared_puzzles
def test_every_sample_gets_its_verdict_from_the_page(client):
    rows = list(csv.DictReader((FOLDER / "samples.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        with (FOLDER / "samples" / row["file"]).open("rb") as file:
            text = client.post("/solver/solve/", {"file": file}).text
        verdict = re.search(r'class="workbench outcome (\w+)', text)
        assert (verdict[1] if verdict else "unreadable") == row["verdict"], row["file"]
        assert link_in(text) == (row["link"] if verdict else "")


def test_next_step_goes_on_from_the_notes_of_a_file_and_draws_them(client):
    stuck = exercise(TECHNIQUES["every ripple"], 0)
    puzzle = stuck.puzzle.with_givens(stuck.situation.grid)
    *removals, _ = next_steps(puzzle, puzzle.givens, solve(puzzle).solution)
    out = {removal for step in removals for removal in step.remove}
    notes = {square: [n for n in stuck.candidates(square) if (square, n) not in out] for square, _ in out}
    pages = [
        client.post("/solver/solve/", {"text": to_pzprv3(puzzle, notes=noted), "next_step": "1"}).text
        for noted in ({}, notes)
    ]
    assert [("must go in" in page, 'class="notes"' in page) for page in pages] == [
        (True, False),
        (False, True),
    ]
