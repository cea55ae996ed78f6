"""Other people's pictures, which live beside the checkout and are never part of it."""

import json

import pytest

from tests import shared_puzzles

FOLDER = shared_puzzles.FOLDER.with_name("pictures")

needs_shared_pictures = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the real pictures are not in ../shared/pictures"
)


def costly():
    return sorted(FOLDER.glob("costly/*"))


def misread():
    index = FOLDER / "misread" / "index.jsonl"
    return [json.loads(line) for line in index.read_text().splitlines()] if index.exists() else []


def rows(group, folder="."):
    """Those in the folder "unseen" are for reporting, and never for tuning."""
    found = map(json.loads, (FOLDER / folder / "index.jsonl").read_text().splitlines())
    found = [row | {"file": f"{folder}/{row['file']}"} for row in found if row["group"] == group]
    return sorted(found, key=lambda row: row["file"])
