import pytest

from solver.engine.rules import breaches
from solver.words.breaches import describe_breach
from tests.pseudo_language import pseudo_language, untranslated
from tests.strategies import drawn


@pytest.mark.parametrize(
    ("rooms", "grid", "sentence"),
    [
        ("AAB", "..2", "The 2 at C1 is too big for its room of 1 square."),
        ("AAB", ".4.", "The 4 at B1 is too big for its room of 2 squares."),
        ("AAA BBB", "... 2.2", "A2 and C2 are both 2, and a room holds each number once."),
        ("AAB", ".11", "The 1s at B1 and C1 need 1 square between them, and have none."),
        ("AAABBB", ".3..3.", "The 3s at B1 and E1 need 3 squares between them, and have 2."),
        ("AA#B A##B", "2..2 ....", None),
        ("AAB A#B", "2.2 ...", "The 2s at A1 and C1 need 2 squares between them, and have 1."),
        ("AAA BBB", ".2. .2.", "The 2s at B1 and B2 need 2 squares between them, and have none."),
        (
            "AAA ### ### BBB",
            "..3 ... ... ..3",
            "The 3s at C1 and C4 need 3 squares between them, and have 2.",
        ),
        ("A A B B", "2 . 2 .", "The 2s at A1 and A3 need 2 squares between them, and have 1."),
    ],
)
def test_a_broken_rule_is_told_with_its_squares_and_counts(rooms, grid, sentence):
    puzzle = drawn(rooms, grid)
    told = [describe_breach(puzzle, breach) for breach in breaches(puzzle, puzzle.givens)]
    assert told == ([sentence] if sentence else [])
    with pseudo_language():
        translated = [describe_breach(puzzle, breach) for breach in breaches(puzzle, puzzle.givens)]
    assert untranslated(" ".join(translated)) == []
