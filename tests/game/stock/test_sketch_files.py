"""`generate_puzzles --givens` and `--rooms`."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.models import StoredPuzzle
from solver.engine import solve
from solver.engine.techniques import Difficulty
from solver.formats import parse
from solver.formats.sketches import read_givens, read_rooms, together
from solver.generator.wishes import Wishes
from tests.solver.generator.sketches import check

GIVENS = "#..#..\n....3.\n.#....\n....#.\n#.#...\n...#.#\n"
ROOMS = "......\n.AAA..\n..A...\n......\n....bb\n......\n"


@pytest.fixture
def generate(tmp_path):
    def run(*options, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        options += tuple(f"--{name}={tmp_path / name}" for name in files)
        call_command(
            "generate_puzzles",
            "--jobs=1",
            "--seed=1",
            *options,
            stdout=(out := StringIO()),
            stderr=StringIO(),
        )
        return out.getvalue().split()

    return run


def test_both_files_together_give_different_puzzles_that_keep_them(generate):
    links = generate(
        "--links", "--count=2", "--difficulty=hard", "--biggest-room=5", givens=GIVENS, rooms=ROOMS
    )
    assert len(set(links)) == 2
    for puzzle in map(parse, links):
        check(
            Wishes(together(read_givens(GIVENS), read_rooms(ROOMS)), Difficulty.HARD, 5),
            puzzle,
            solve(puzzle).solution,
        )


def test_a_file_as_it_is_really_saved_gives_the_same(generate):
    untidy = " ".join(GIVENS).replace("\n", "\r\n").encode("utf-16")
    assert generate("--links", givens=untidy) == generate("--links", givens=GIVENS)


def test_without_links_they_are_stocked(generate, transactional_db):
    generate(rooms=ROOMS)
    assert (7, 8, 9, 14) in StoredPuzzle.objects.stock().latest("id").parsed.rooms


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"givens": GIVENS.replace("3", "x")}, "givens: Line 2 has 'x'"),
        ({"rooms": "\n" + ROOMS.replace("..A...", "..A..")}, "rooms: Line 4 has a length of 5"),
        ({"rooms": ("A" * 8 + "\n") * 4}, "Line 1: the room A at A1 has 32 squares"),
        ({"givens": "\n"}, "empty"),
        ({"givens": GIVENS, "rooms": ROOMS + "......"}, "6×6, but the rooms are 6×7"),
        ({"rooms": "AB" + ROOMS[2:]}, "rooms at A1 and B1"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(generate, files, cause):
    with pytest.raises(CommandError, match=cause):
        generate("--links", **files)
