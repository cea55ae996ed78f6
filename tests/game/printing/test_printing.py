from io import BytesIO

import pytest
from pypdf import PdfReader

from game.guide.diagrams import EXAMPLE
from game.models import StoredPuzzle
from game.stock import inventory
from game.stock.restocking import neediest_shelf
from solver.engine import Puzzle
from solver.formats import to_link
from solver.views.page import solver_address

PAPER = {"paper": "A4", "per_page": 4, "answers": "on"}


def pages(response):
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content)).pages


def addresses(page):
    return [link.get_object()["/A"]["/URI"] for link in page.get("/Annots", [])]


def digits(page):
    return [int(line) for line in page.extract_text().split() if line.isdigit()]


@pytest.mark.parametrize(("per_page", "puzzle_pages"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_a_booklet_has_different_puzzles_then_answers_on_pages_of_their_own(
    client, stocked, per_page, puzzle_pages
):
    booklet = pages(client.post("/print/", stocked(count=8) | PAPER | {"count": 7, "per_page": per_page}))
    assert ["Answers" in page.extract_text() for page in booklet] == [False] * puzzle_pages + [True] * 2
    assert not any(page.images for page in booklet)
    links = {address for page in booklet for address in addresses(page)}
    assert [client.get(link).status_code for link in links] == [200] * 7


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_paper_sizes_and_leaving_the_answers_out(client, stocked, paper, width):
    (page,) = pages(client.post("/print/", stocked() | {"paper": paper, "per_page": 1, "count": 1}))
    assert round(page.mediabox.width) == width


def test_one_puzzle_shows_its_givens_and_then_its_answer(client, db):
    puzzle, answer = pages(client.post(f"/print/?p={to_link(EXAMPLE)}", PAPER))
    stored = StoredPuzzle.objects.get(printed=True, in_stock=False)
    assert digits(puzzle)[-6:] == [given for given in EXAMPLE.givens if given]
    assert tuple(digits(answer)[-25:]) == stored.answer


def test_a_broken_puzzle_prints_with_no_answer_and_its_code_leads_to_the_solver(client, db):
    link = to_link(EXAMPLE.with_givens([0] * 25))
    (page,) = pages(client.post(f"/print/?p={link}", PAPER))
    assert client.get(addresses(page)[0]).url == solver_address(link)


def test_a_short_shelf_says_so_and_is_stocked_next(client, db):
    inventory.load_starter_stock()
    fields = {"size": 12, "biggest_room": 7, "difficulty": "hard", "count": 24}
    assert "only 5 puzzles" in client.post("/print/", fields | PAPER).text
    assert str(neediest_shelf(inventory.counts())) == "12×12 hard, rooms up to 7"


def test_more_than_sixty_are_refused(client, stocked):
    assert "less than or equal to 60" in client.post("/print/", stocked() | PAPER | {"count": 61}).text


def test_the_code_of_the_largest_broken_puzzle_needs_no_long_redirect(client, db):
    link = to_link(Puzzle.from_labels(60, 60, [square // 2 for square in range(3600)], [1] * 3600))
    StoredPuzzle.objects.create(slug="large", link=link, width=60, height=60, biggest_room=2)
    response = client.get("/puzzle/large/")
    assert (response.status_code, f'data-link="{link}"' in response.text) == (200, True)
