"""Other people's puzzles, which live beside the checkout and are never part of it."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "puzzles"

needs_shared_puzzles = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the published puzzles are not in ../shared/puzzles"
)


def records(name):
    """The rows of `published` or `sparse`."""
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
