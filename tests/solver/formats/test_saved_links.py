"""kanpen.net's links, and puzz.link's "Duplicate the board"."""

from urllib.parse import quote, quote_plus, unquote

import pytest

from solver.formats import parse, read, to_link, to_pzprv3
from tests.solver.formats.examples import HOLED, SMALL, refusal
from tests.solver.formats.writers import duplicate_link, kanpen_link

PROBLEM = kanpen_link(SMALL)
PZPR = "http://www.kanpen.net/hakyukoka.html?pzpr=" + to_link(SMALL).partition("ripple")[2]
ENTRIES, NOTES = (0, 1, *[0] * 18), {5: {1, 3}}
DUPLICATE = duplicate_link(to_pzprv3(HOLED, ENTRIES, NOTES))
LINKS = [(PROBLEM, SMALL), (PZPR, SMALL), (DUPLICATE, HOLED)]


@pytest.mark.parametrize("link, puzzle", LINKS, ids=["problem", "pzpr", "duplicate"])
def test_a_link_as_people_bring_it_is_the_same_puzzle(link, puzzle):
    for text in [
        link,
        f"Stuck on ({link}). Any help?",
        f"{link} 2024\nThanks",
        f"[{link}]({link})",
        f"{link}&fbclid=abc1",
        f"{link}\n{to_link(puzzle)}",
        link.replace("_", "\\_"),
        f"http://host/solver/?p={quote(link, safe='')}",
        *(f"Try {link[:cut]}\r\n> {link[cut:]} and have fun" for cut in range(20, len(link), 3)),
    ]:
        reading = read(text)
        assert (reading.puzzle, reading.warnings) == (puzzle, ()), text


def test_a_shortened_caption_is_passed_over():
    assert parse(f"[{PROBLEM[:60]}...]({PROBLEM})") == SMALL


@pytest.mark.parametrize("text", [DUPLICATE, unquote(DUPLICATE), quote_plus(unquote(DUPLICATE))])
def test_a_duplicate_keeps_the_players_numbers_and_notes_apart_from_the_givens(text):
    reading = read(text)
    assert (reading.puzzle, reading.entries, reading.notes) == (HOLED, ENTRIES, NOTES)


@pytest.mark.parametrize(
    "text, cause",
    [
        (PROBLEM[:-11], "kanpen.net link can’t be read. Row 4 of the PencilBox givens is missing"),
        (PROBLEM[:48], "should start with the height"),
        (PROBLEM.replace("4/5/", "4/5000/"), "limit is 60"),
        (PROBLEM.replace("hakyukoka", "heyawake"), "another kind of puzzle, “heyawake”"),
        (PROBLEM.partition("?")[0], "holds no puzzle"),
        (PZPR[:-12], "cut off"),
        (PZPR.replace("hakyukoka", "lits"), "“lits”"),
        (DUPLICATE[: DUPLICATE.index("2%20.")], "cut off after line 11, in its givens"),
        (DUPLICATE.replace("ripple", "cojun"), "“cojun”"),
        (DUPLICATE.replace("pzprv3", "v:/pzprv3"), "variant"),
    ],
)
def test_a_bad_link_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
