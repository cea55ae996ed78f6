"""Other people's pictures, which live beside the checkout and are never part of it."""

import json

import pytest

from tests import shared_puzzles

FOLDER = shared_puzzles.FOLDER.with_name("pictures")

needs_shared_pictures = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the real pictures are not in ../shared/pictures"
)


def halves(group):
    """The rows for tuning, and those for checking. docs/benchmarks.md says how far to trust each."""
    rows = map(json.loads, (FOLDER / "index.jsonl").read_text().splitlines())
    rows = sorted((row for row in rows if row["group"] == group), key=lambda row: row["file"])
    return rows[::2], rows[1::2]
