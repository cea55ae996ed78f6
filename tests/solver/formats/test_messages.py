import pickle

import pytest

from solver.formats import PuzzleError, read, to_link, to_pzprv3
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.formats.examples import HOLED, SMALL, penpa_drawing, penpa_link, refusal

LINK = to_link(SMALL)
FILE = to_pzprv3(SMALL)


@pytest.mark.parametrize(
    "text, warning",
    [
        (LINK[:-3], "looks cut off"),
        (LINK + "\n0080", "follows the link and was ignored"),
        ("ripple/2/1/0g.", "ends in a dot"),
        ("ripple/5/1/8...h/", "read as holes: A1, B1."),
        ("ripple/7/1/00......g/", "empty squares: A1, B1, C1, D1 and 2 more."),
        ("ripple/2/2/g0j", "on both sides. Is a wall"),
        ("ripple/3/2/o0l", "It is one of 2 such walls."),
        (FILE[:-5], "but a line of its player’s numbers should have 5. The puzzle was read without"),
        ("Rooms\nA B C D A B C D", "2 more labels are used"),
        (",,\n,1,\n,,\nA,A,B\nA,B,B", "taken to start on line 1"),
        ("A,A,B,,,1,\nA,B,B,,,,", "one column apart"),
        (penpa_link(penpa_drawing(SMALL, marks={"surface": {"20": 1}, "cage": {"1": 1}})), "shading, cages."),
        (penpa_link(penpa_drawing(SMALL, numbers={1: ["1", 2, "1"]})), "Only plain black numbers"),
        (penpa_link(penpa_drawing(SMALL).replace(",38,0,", ",38,90,")), "turned or mirrored"),
    ],
)
def test_a_warning_is_made_of_messages_and_the_format_is_not(text, warning):
    english = read(text)
    with pseudo_language():
        reading = read(text)
    assert warning in " ".join(english.warnings)
    assert untranslated(" ".join(reading.warnings)) == []
    assert (reading.format, len(reading.warnings)) == (english.format, len(english.warnings))


def test_a_format_is_translated_where_a_message_names_it():
    with pseudo_language(), pytest.raises(PuzzleError, match=r"⟦pzprv3 file⟧ and ⟦puzz\.link link⟧"):
        read(FILE + to_link(HOLED))


def test_one_of_a_thing_is_singular():
    assert "has 1 item, but a line of its walls" in refusal("pzprv3\nripple\n2\n3\n0\n")


def test_a_penpa_refusal_can_cross_between_processes():
    with pytest.raises(PuzzleError) as caught:
        read(penpa_link(penpa_drawing(SMALL))[:-20])
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
