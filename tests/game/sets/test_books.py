"""A whole book, on the site and in a terminal."""

import json
from contextlib import suppress
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from pypdf import PdfReader, PdfWriter

from game.printing.pdf import Item, make_pdf
from solver.engine import solve
from solver.formats import parse, to_link
from solver.formats.pictures import books
from solver.workers import jobs
from tests.game.sets.people import LINKS, Guest, Owner, press

PUZZLES = list(map(parse, LINKS))
MISPRINT = PUZZLES[1].with_givens([1, 1] + [0] * 34)


def booklet(puzzles, per_page, **options):
    items = [Item(puzzle, solve(puzzle).solution, "6×6 easy", "https://example.org/") for puzzle in puzzles]
    return make_pdf(items, "A4", per_page, **options)


def send(owner, data, first=1, last=0, client=None):
    fields = {
        "set": owner.set.key,
        "file": SimpleUploadedFile("book", data),
        "first": first,
        "last": last,
        "place": 1,
    }
    return (client or owner.client).post("/sets/book/", fields)


@pytest.mark.thorough
def test_a_book_is_read_a_few_pages_at_a_time_and_a_misread_puzzle_is_mended(
    client, stranger, db, monkeypatch
):
    monkeypatch.setattr(
        jobs, "read_some", lambda data, first, last, _, most: books.read_some(data, first, last, 0, most)
    )
    owner, data = Owner(client, links=()), booklet([PUZZLES[0], MISPRINT, PUZZLES[2]], 2, answers=False)
    assert send(owner, data, client=stranger).status_code == 404
    replies = [send(owner, data, *pages).json() for pages in ((1, 0), (2, 2), (2, 2))]
    assert [(reply["read"], reply["last"], reply["found"]) for reply in replies] == [
        (1, 2, 2),
        (2, 2, 1),
        (2, 2, 1),
    ]
    assert [(entry.page, entry.needs_a_look) for entry in owner.set.entries.all()] == [
        (1, False),
        (1, True),
        (2, False),
    ]
    assert stranger.get(owner.address).status_code == 404
    Guest(owner.address, client=client).play(1).solve()
    assert "no. 3" in client.get(Guest(owner.address, client=client).go_on(1)).text

    (offered,) = client.post("/sets/add/", press(text=LINKS[1])).context["misread"]
    client.post("/sets/add/", {"text": LINKS[1], "entry": offered.pk})
    assert (owner.links, owner.set.entries.get(number=2).page) == (LINKS, 1)


def test_a_file_that_is_no_book_is_refused_by_its_cause(client, db):
    assert "not a picture" in send(Owner(client, links=()), b"hello").json()["problems"][0]


def solved(tmp_path, data):
    (file := tmp_path / "book").write_bytes(data)
    with suppress(SystemExit):
        call_command("solve", "--all", "--json", str(file), stdout=(out := StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_command_gives_each_puzzle_with_its_page_and_no_example_or_answer(tmp_path):
    found = solved(tmp_path, booklet(PUZZLES, 2, answers=True, rules=True))
    assert [(each["link"], each["page"]) for each in found] == list(zip(LINKS, (2, 2, 3), strict=True))


@pytest.mark.thorough
def test_a_page_that_cannot_be_read_costs_only_itself(tmp_path):
    writer = PdfWriter(clone_from=PdfReader(BytesIO(booklet(PUZZLES, 1, answers=False))))
    strokes = writer.pages[1].get_contents()
    strokes.set_data(b"0 0 m 500 800 l S\n" * 3_000_000)
    writer.pages[1].replace_contents(strokes)
    writer.pages[1].compress_content_streams()
    writer.write(file := BytesIO())
    found = solved(tmp_path, file.getvalue())
    assert [(each["verdict"], each["page"]) for each in found] == [
        ("unique", 1),
        ("unreadable", 2),
        ("unique", 3),
    ]


def test_the_command_takes_a_list_of_links_too(tmp_path):
    text = f"Mine\r\n1. {LINKS[0]}\r\n\r\nhttps://puzz.link/p?ripple/5\r\n{to_link(MISPRINT)}\r\n"
    assert [each["verdict"] for each in solved(tmp_path, text.encode("utf-16"))] == [
        "unique",
        "unreadable",
        "none",
    ]
