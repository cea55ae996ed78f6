"""`prepare` on the data of an earlier release, and every command on that of a later one."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from tests.servers import Server

MOVES = """
INSERT INTO game_storedpuzzle VALUES (1, 's', '', '', 6, 6, 5, 'easy', 0, '', 1, '', 0, 0, '2026-01-01');
INSERT INTO game_player VALUES (1, '2026-01-01', '{}', '', NULL);
INSERT INTO game_game VALUES (1, 'k', NULL, 0, '{}', NULL, 0, 20000, 0, '[]', 0, '{}', '', '2026-01-01',
    '2026-01-01', NULL, 1, 1);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
INSERT INTO game_change SELECT i, i, '{"3": [[0, 0, 0], [2, 0, 0]]}', 1 FROM n;
"""


@pytest.fixture(scope="module")
def release_1(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release-1")
    Server(folder).run("migrate", "game", "0001", check=True)
    with closing(sqlite3.connect(folder / "ripple.sqlite3")) as database:
        database.executescript(MOVES)
    return folder / "ripple.sqlite3"


@pytest.fixture
def old(tmp_path, release_1):
    shutil.copy(release_1, tmp_path)
    return Server(tmp_path)


def ask(server, question):
    with closing(sqlite3.connect(server.folder / "ripple.sqlite3")) as database:
        return database.execute(question).fetchall()


def prepare_after(server, setup):
    return server.run(
        "shell",
        "-v0",
        "-c",
        f"{setup}\nfrom django.core import management as m; m.call_command('prepare')",
        timeout=60,
    )


def with_free_bytes(count):
    return f"import shutil, unittest.mock as mock; shutil.disk_usage = lambda _: mock.Mock(free={count})"


def is_untouched(server):
    return ask(server, "SELECT name FROM django_migrations WHERE app = 'game'") == [("0001_initial",)]


@pytest.mark.thorough
def test_an_upgrade_names_its_steps_copies_no_moves_and_ends_as_djangos_own_would(old, release_1, tmp_path):
    (tmp_path / "plain").mkdir()
    shutil.copy(release_1, tmp_path / "plain")
    (plain := Server(tmp_path / "plain")).run("migrate", check=True)
    home_of_moves = "SELECT rootpage FROM sqlite_master WHERE name = 'game_change'"
    before, said = ask(old, home_of_moves), old.run("prepare").stdout
    assert said.startswith("Upgrading the database") and "game.0003_stack_the_changes" in said
    assert ask(old, home_of_moves) == before
    columns = (
        """SELECT t.name, c.name, c.type, c."notnull" FROM sqlite_master t, pragma_table_info(t.name) c"""
    )
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    moves = "SELECT id, action, device, history_bytes, made, name, stack, stacked_at FROM game_change"
    for question in columns, indexes, moves, "PRAGMA journal_mode":
        assert set(ask(old, question)) == set(ask(plain, question))
    assert old.run("prepare").stdout == ""


def test_short_of_room_it_does_not_begin_and_says_how_much_it_needs(old):
    refusal = prepare_after(old, with_free_bytes(2_000_000))
    assert (refusal.returncode, refusal.stderr.count("\n"), is_untouched(old)) == (1, 1, True)
    assert f"needs about 11 MB free in {old.folder}, and there is 2 MB" in refusal.stderr


def test_a_disk_that_fills_on_the_way_is_named_and_nothing_is_changed(old):
    fill = (
        "from django.db import connection\n"
        "def fill(execute, sql, *details):\n"
        "    from django.db import OperationalError\n"
        "    if sql.startswith('UPDATE'): raise OperationalError('database or disk is full')\n"
        "    return execute(sql, *details)\n"
        "connection.execute_wrappers.append(fill)"
    )
    refusal = prepare_after(old, fill)
    assert (refusal.returncode, "disk is full" in refusal.stderr, is_untouched(old)) == (1, True, True)


@pytest.mark.thorough
def test_an_upgrade_that_is_killed_is_done_again_even_beside_another_reader(old):
    die = (
        "import os; from django.db import connection, models\n"
        "connection.cursor().execute('PRAGMA cache_size = 10')\n"
        "models.signals.post_migrate.connect(lambda **_: os._exit(9), weak=False)"
    )
    assert prepare_after(old, die).returncode == 9
    with closing(sqlite3.connect(old.folder / "ripple.sqlite3")) as reader:
        reader.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM game_game")
        assert is_untouched(old)
        assert old.run("prepare").returncode == 0
    assert ask(old, "SELECT count(*) FROM game_change WHERE stack = 'undone'") == [(20000,)]
    assert ask(old, "PRAGMA integrity_check") == [("ok",)]


def test_a_start_says_that_it_waits_for_another_and_does_not_wait_for_ever(old):
    with FileLock(old.folder / "prepare.lock"):
        refusal = prepare_after(
            old, "from ripple_site.management.commands import prepare as p; p.WAIT_MINUTES = 0"
        )
    assert (refusal.stdout[:7], "Another start" in refusal.stderr, refusal.returncode) == ("Waiting", True, 1)


@pytest.mark.thorough
def test_no_command_touches_the_data_of_a_later_release(tmp_path, database):
    server = Server(tmp_path, **database)
    later = (
        "from django.db.migrations.recorder import MigrationRecorder as R; from django.db import connection"
    )
    server.run("shell", "-c", f"{later}; R(connection).record_applied('game', '9999_later')", check=True)
    for command in f"serve --port {server.port}", "prune", "keep_stocked", "backup copy", "migrate":
        refusal = server.run(*command.split(), timeout=30)
        assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1), command
        assert "later release" in refusal.stderr and "game.9999_later" in refusal.stderr
    assert server.run("solve", "ripple/5/5/hr947emvg2j5g2g1n5j2").returncode == 0
