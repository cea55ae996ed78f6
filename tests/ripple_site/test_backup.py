"""A backup, restored as the manual says, is the same site."""

import subprocess
from contextlib import contextmanager

import pytest
from django.core import signing

from tests.servers import Server, Visitor, scratch_database

KEY = "k" * 50


@pytest.fixture
def live(tmp_path, database):
    (tmp_path / "live").mkdir()
    return Server(tmp_path / "live", **database)


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "restored").mkdir()
    return tmp_path / "restored" / "ripple.sqlite3"


@contextmanager
def restored(copy):
    with scratch_database() as empty:
        if url := empty["DATABASE_URL"]:
            subprocess.run(["pg_restore", "--no-owner", f"--dbname={url}", copy], check=True)
        with Server(copy.parent, **empty) as server:
            yield server


def test_a_backup_taken_in_mid_play_restores_the_game_and_what_the_site_had_signed(live, copy, tmp_path):
    with live:
        visitor = Visitor(live)
        visitor.new_game()
        visitor.send([visitor.move("enter", [visitor.free[0]], 1)])
        order = {
            "size": 5,
            "biggest_room": 5,
            "difficulty": "easy",
            "paper": "A4",
            "per_page": 4,
            "count": 60,
        }
        booklet = visitor.request("POST", "/print/", order)[2]["Location"]
        results = [live.run("backup", file) for file in (copy, copy, tmp_path / "nowhere" / "copy")]
    assert [(each.returncode, each.stderr.count("\n")) for each in results] == [(0, 0), (1, 1), (1, 1)]
    with restored(copy) as server:
        visitor.turn_to(server)
        assert visitor.entries() == {visitor.free[0]: 1}
        assert visitor.request("GET", booklet)[0] == 200


@pytest.mark.thorough
def test_the_key_of_an_earlier_release_is_in_a_backup_and_counts_beside_one_made_since(live, copy):
    live.run("migrate", "ripple_site", "0001", check=True)
    (live.folder / "secret_key").write_text(KEY)
    live.run("backup", copy, check=True)
    (copy.parent / "secret_key").write_text(other := "o" * 50)
    signed = [signing.dumps(key[0], key=key) for key in (KEY, other)]
    with restored(copy) as server:
        read = server.run(
            "shell", "-v0", "-c", f"from django.core import signing as s; print(*map(s.loads, {signed}))"
        )
    assert read.stdout == "k o\n", read.stderr


def test_a_key_from_the_environment_is_written_nowhere_and_the_backup_says_so(live, copy):
    live.environment["RIPPLE_SECRET_KEY"] = KEY
    live.run("prepare", check=True)
    assert "RIPPLE_SECRET_KEY" in live.run("backup", copy).stdout
    assert live.run("dumpdata", "ripple_site").stdout == "[]"
    assert not (live.folder / "secret_key").exists()
