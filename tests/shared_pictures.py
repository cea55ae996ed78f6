"""Other people's pictures, which live beside the checkout and are never part of it."""

import json

import pytest

from tests import shared_puzzles

FOLDER = shared_puzzles.FOLDER.with_name("pictures")

needs_shared_pictures = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the real pictures are not in ../shared/pictures"
)


def halves(group):
    """The rows that the reader was tuned on, and those that it was not."""
    rows = map(json.loads, (FOLDER / "index.jsonl").read_text().splitlines())
    rows = sorted((row for row in rows if row["group"] == group), key=lambda row: row["file"])
    return rows[::2], rows[1::2]
