import csv

import pytest

from solver.formats import parse, read, to_link, to_pzprv3, to_text
from tests.shared_puzzles import FOLDER, needs_shared_puzzles, records
from tests.solver.formats.examples import refusal

pytestmark = needs_shared_puzzles


def test_every_sample_gives_its_link():
    rows = list(csv.DictReader((FOLDER / "samples.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        data = (FOLDER / "samples" / row["file"]).read_bytes()
        if row["link"]:
            assert to_link(parse(data)) == row["link"], row["file"]
            assert bool(read(data).warnings) == ("question" in row["file"]), row["file"]
        else:
            assert "variant" in refusal(data)


def test_every_saved_form_gives_its_puzzle_or_is_named():
    named = {"seismic-id.txt": "Seismic", "sudokupad-long-link.txt": "SudokuPad"}
    for file in (FOLDER / "refused").iterdir():
        if file.name in named:
            assert named[file.name] in refusal(file.read_bytes())
        else:
            assert to_link(parse(file.read_bytes())).endswith("/4/3/n47gg3o4"), file.name


@pytest.mark.thorough
def test_published_puzzles_agree_in_every_format():
    published = records("published")
    assert len(published) == 240
    for record in published:
        puzzle = parse(record["link"])
        assert to_link(puzzle) == record["link"]
        for text in (record["text"], to_text(puzzle), to_pzprv3(puzzle)):
            assert parse(text) == puzzle, record["id"]
