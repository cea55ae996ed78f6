from io import BytesIO

import pytest
from pypdf import PdfReader

from game.guide.diagrams import EXAMPLE
from game.models import StoredPuzzle
from game.printing.climb import climb_to
from solver.engine import Puzzle
from solver.formats import to_link
from solver.generator.shelves import DIFFICULTIES, SHELVES
from solver.views.page import solver_address

PAPER = {"paper": "A4", "per_page": 4, "answers": "on"}


def pages(response):
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content)).pages


def addresses(page):
    return [link.get_object()["/A"]["/URI"] for link in page.get("/Annots", [])]


def digits(page):
    return [int(line) for line in page.extract_text().split() if line.isdigit()]


@pytest.mark.parametrize(("per_page", "puzzle_pages"), [(1, 8), (2, 4), (4, 2), (6, 2)])
def test_a_booklet_has_different_puzzles_then_answers_on_sheets_of_their_own(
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
    puzzle, _, answer = pages(client.post(f"/print/?p={to_link(EXAMPLE)}", PAPER))
    stored = StoredPuzzle.objects.get(is_permanent=True, in_stock=False)
    assert digits(puzzle)[-6:] == [given for given in EXAMPLE.givens if given]
    assert tuple(digits(answer)[-25:]) == stored.answer


@pytest.mark.parametrize(("given", "reason"), [(0, "more than one solution"), (2, "no solution")])
def test_a_broken_puzzle_says_why_it_has_no_answer_and_its_code_leads_to_the_solver(
    client, db, given, reason
):
    link = to_link(EXAMPLE.with_givens([given] * 25))
    (page,) = pages(client.post(f"/print/?p={link}", PAPER))
    for told in client.get(f"/print/?p={link}").text, page.extract_text():
        assert f"This puzzle has {reason}, so no answer is printed." in told
    assert client.get(addresses(page)[0]).url == solver_address(link)


def test_a_class_pack_has_its_title_on_every_page_then_rules_climbing_puzzles_and_answers(client, stocked):
    stocked(size=5)
    pack = {
        "count": 2,
        "title": " Anne\u0301e <b>5</b>\u3000波及",
        "name_line": "on",
        "rules": "on",
        "climb": "on",
    }
    response = client.post("/print/", stocked(difficulty="medium") | PAPER | pack)
    texts = [page.extract_text() for page in pages(response)]
    assert all(text.startswith("Année <b>5</b> 波及") for text in texts)
    assert [("Name" in text, "A worked example" in text) for text in texts] == [(1, 1), (1, 0), (0, 0)]
    assert texts[1].index("5×5 easy") < texts[1].index("6×6 medium")
    assert len(response.content) < 100_000


def test_a_japanese_keyboards_forms_of_a_character_are_printed(client, stocked):
    title = "4\uff5e6年 \uff21組 ﾊﾟｽﾞﾙ①"
    response = client.post("/print/", stocked() | PAPER | {"count": 1, "title": title})
    assert pages(response)[0].extract_text().startswith("4〜6年 \uff21組 ﾊﾟｽﾞﾙ①")


@pytest.mark.parametrize("title", ["【5年2組】算数パズル★", "Γρίφοι", "Головоломки"])
def test_a_title_may_be_in_many_scripts_and_every_font_is_embedded(client, stocked, title):
    booklet = pages(client.post("/print/", stocked() | PAPER | {"count": 1, "title": title, "rules": "on"}))
    assert booklet[0].extract_text().startswith(title)
    fonts = [font.get_object() for page in booklet for font in page["/Resources"]["/Font"].values()]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_codes_and_coordinates_can_be_left_out(client, stocked):
    fields = stocked(count=2) | PAPER | {"count": 1}
    usual, bare = (
        pages(client.post("/print/", fields | more))[0]
        for more in ({}, {"no_codes": "on", "no_coordinates": "on"})
    )
    assert [(len(addresses(page)), "F" in page.extract_text().split()) for page in (usual, bare)] == [
        (1, True),
        (0, False),
    ]


def test_a_character_that_the_font_lacks_is_named(client, stocked):
    response = client.post("/print/", stocked() | PAPER | {"count": 1, "title": "Łódź 🙂"})
    assert "We can’t print “🙂” (U+1F642)" in response.text


@pytest.mark.parametrize("count", [1, 2, 5, 60])
def test_a_climb_rises_through_real_shelves_to_the_chosen_one(count):
    for top in SHELVES:
        climb = climb_to(top, count)
        assert (len(climb), climb[-1]) == (count, top)
        assert set(climb) <= set(SHELVES)
        for rise in [each.area for each in climb], [DIFFICULTIES.index(each.difficulty) for each in climb]:
            assert rise == sorted(rise)
        assert count == 1 or (climb[0].width, climb[0].difficulty) == (5, "easy")


@pytest.mark.parametrize(
    ("size", "told"),
    [
        ("10", "Grids of 10×10 go 4 to a page, with squares of 8.2 mm."),
        ("12", "Grids of 12×12 fit only 2 to a page, with squares of 9.8 mm."),
        ("24x14", "Grids of 24×14 go sideways, 1 to a page, with squares of 10.2 mm."),
        ("45x30", "A grid of 45×30 is split over 2 pages, with squares of 7.7 mm."),
        ("0", ""),
    ],
)
def test_the_form_is_told_how_a_size_will_fit(client, size, told):
    assert client.get("/print/fit/", PAPER | {"size": size}).text == told


def test_more_than_sixty_are_refused(client, stocked):
    assert "less than or equal to 60" in client.post("/print/", stocked() | PAPER | {"count": 61}).text


def test_the_code_of_the_largest_broken_puzzle_needs_no_long_redirect(client, db):
    link = to_link(Puzzle.from_labels(60, 60, [square // 2 for square in range(3600)], [1] * 3600))
    StoredPuzzle.objects.create(slug="large", link=link, width=60, height=60, biggest_room=2)
    response = client.get("/puzzle/large/")
    assert (response.status_code, f'data-link="{link}"' in response.text) == (200, True)


def test_a_booklet_made_at_an_address_that_no_phone_can_reach_has_no_codes_and_the_form_says_so(
    client, stocked
):
    local = {"Host": "127.0.0.1:8000"}
    page, *_ = pages(client.post("/print/", stocked() | PAPER | {"count": 1}, headers=local))
    assert (addresses(page), "Scan" in page.extract_text()) == ([], False)
    form = client.get("/print/", headers=local).text
    assert ("carries a QR code" in form, "only on this computer" in form) == (False, True)
