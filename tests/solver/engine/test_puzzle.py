import pytest

from solver.engine import Puzzle, PuzzleError
from tests.pseudo_language import pseudo_language


@pytest.mark.parametrize(
    ("width", "height", "labels", "message"),
    [
        (0, 3, [], "A grid needs at least one row and one column, but this is 0×3."),
        (2, 61, range(122), "This grid is 2×61, and the limit is 60 squares a side."),
        (32, 1, "a" + "b" * 31, "The room at B1 has 31 squares, and the limit is 30. Is a wall missing?"),
        (2, 1, [None, None], "This grid has no rooms: every square is a hole."),
    ],
)
def test_a_refusal_is_one_whole_message(width, height, labels, message):
    with pseudo_language(), pytest.raises(PuzzleError) as refusal:
        Puzzle.from_labels(width, height, labels)
    assert str(refusal.value) == f"⟦{message}⟧"
