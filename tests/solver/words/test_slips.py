import pytest

from solver.engine.mends import Slip
from solver.engine.slips import Suspect
from solver.words.slips import question, remedy
from tests.pseudo_language import pseudo_language, untranslated
from tests.strategies import drawn

GIVENS = "5.... ....."
PUZZLE = drawn("AAAAB AAAAB", GIVENS)


def renumbered(kind, squares, givens):
    return Suspect(kind, squares, drawn("AAAAB AAAAB", givens))


def rewalled(kind, squares, rooms, *walls):
    return Suspect(kind, squares, drawn(rooms, GIVENS), walls=walls)


CASES = [
    (Suspect(Slip.MISSING_GIVEN, (6,), None, 6), "Does the book have a number at B2?", None),
    (Suspect(Slip.WRONG_GIVEN, (0,), None, 0), "What does the book have at A1? Your copy has a 5.", None),
    (
        renumbered(Slip.WRONG_GIVEN, (0,), "8.... ....."),
        "Does the book have an 8 at A1, not a 5?",
        "Yes, make it 8",
    ),
    (
        Suspect(Slip.EXTRA_GIVEN, (0,), drawn("AAAAB AAAAB"), 0),
        "What does the book have at A1? Your copy has a 5.",
        None,
    ),
    (
        renumbered(Slip.SHIFTED_GIVEN, (0, 1), ".5... ....."),
        "Does the book have a 5 at B1, not at A1?",
        "Yes, move the 5",
    ),
    (
        rewalled(Slip.WRONG_ROOM, (3, 4), "AAABB AAAAB", (2, 3), (3, 4), (3, 8)),
        "Does D1 belong in the same room as E1?",
        "Yes, move D1",
    ),
    (
        rewalled(Slip.EXTRA_WALL, (3, 4), "AAAAA AAAAA", (3, 4), (8, 9)),
        "Are D1 and E1 in the same room?",
        "Yes, join the rooms",
    ),
    (
        rewalled(Slip.MISSING_WALL, (4, 9), "AAAAB AAAAC", (4, 9)),
        "Is there a wall between E1 and E2?",
        "Yes, add the wall",
    ),
    (
        rewalled(Slip.MISSING_WALL, (1, 2, 6, 7), "AACCB AACCB", (1, 2), (6, 7)),
        "Does a wall separate B1 and B2 from C1 and C2?",
        "Yes, add the walls",
    ),
    (
        rewalled(Slip.MISSING_WALL, (2, 3, 8), "AAACB AAAAB", (2, 3), (3, 8)),
        "Is D1 a room of its own?",
        "Yes, add the walls",
    ),
]


def words(suspect):
    return question(PUZZLE, suspect), remedy(PUZZLE, suspect) if suspect.asks_number_at is None else None


@pytest.mark.parametrize(("suspect", "asked", "label"), CASES)
def test_each_kind_of_suspect(suspect, asked, label):
    assert words(suspect) == (asked, label)
    with pseudo_language():
        assert not any(untranslated(text) for text in words(suspect) if text)


def test_every_kind_has_words():
    assert {suspect.kind for suspect, *_ in CASES} == set(Slip)
