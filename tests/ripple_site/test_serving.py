"""Real server processes, on whichever database engine is under test."""

import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException

import psutil
import pytest

from solver.engine.puzzle import Puzzle
from solver.formats import to_link
from tests.servers import Server, Visitor, scratch_database, wait_until

PRODUCTION = {"RIPPLE_HTTPS": "on", "RIPPLE_ALLOWED_HOSTS": "ripple.example"}


@pytest.fixture
def database():
    with scratch_database() as settings:
        yield settings


def enter(visitor, square):
    return visitor.send([visitor.move("enter", [square], 1)])[0]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def unwritable(server):
    if url := server.environment["DATABASE_URL"]:
        import psycopg

        prefix, _, name = url.rpartition("/")
        with psycopg.connect(f"{prefix}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            yield
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    else:
        with closing(sqlite3.connect(server.folder / "ripple.sqlite3")) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield


def test_two_servers_start_at_once_take_turns_at_a_game_and_share_limits(tmp_path, database):
    servers = [Server(tmp_path, **database, RIPPLE_RATE_LIMITS="on") for _ in range(2)]
    try:
        for server in servers:
            server.launch()
        for server in servers:
            server.wait()
        visitor = Visitor(servers[0])
        visitor.new_game()
        for turn, square in enumerate(visitor.free[:10]):
            visitor.turn_to(servers[turn % 2])
            assert enter(visitor, square) == 200
        assert visitor.entries() == dict.fromkeys(visitor.free[:10], 1)
        statuses = []
        for turn in range(12):
            visitor.turn_to(servers[turn % 2])
            statuses.append(visitor.request("POST", "/admin/login/", {"username": ""})[0])
        assert statuses == [200] * 10 + [429] * 2
    finally:
        for server in servers:
            server.stop()
    assert [server.log.read_text() for server in servers] == [
        f"Ripple is at {server.url}/ (Ctrl-C stops it)\n" for server in servers
    ]


def test_a_killed_server_loses_no_acknowledged_move_and_leaves_no_process(tmp_path, database):
    def quietly(action):
        with suppress(OSError, HTTPException):
            action()

    def play():
        for square in visitor.free:
            if enter(visitor, square) == 200:
                acknowledged.append(square)

    def keep_the_solver_busy():
        other = Visitor(server)
        other.request("GET", "/solver/")
        endless = Puzzle.from_labels(12, 40, [square // 12 for square in range(480)])
        other.request("POST", "/solver/solve/", {"text": to_link(endless)})

    def children():
        with suppress(psutil.Error):
            found = psutil.Process(server.process.pid).children(recursive=True)
            commands = " ".join(word for child in found for word in child.cmdline())
            return found if "solver.workers.pool" in commands and "keep_stocked" in commands else None

    with Server(tmp_path, **database, RIPPLE_STOCKER="on", RIPPLE_WORKERS="2") as server:
        visitor, acknowledged = Visitor(server), []
        visitor.new_game(size=17)
        threading.Thread(target=quietly, args=[keep_the_solver_busy]).start()
        helpers = wait_until(children)
        player = threading.Thread(target=quietly, args=[play])
        player.start()
        wait_until(lambda: len(acknowledged) > 10)
        server.process.kill()
        player.join()
        wait_until(lambda: all(map(is_gone, helpers)))
    with server:
        visitor.turn_to(server)
        assert set(visitor.entries()) >= set(acknowledged)


def test_a_move_refused_while_the_database_is_away_is_saved_when_it_is_back(tmp_path, database):
    with Server(tmp_path, **database) as server:
        visitor = Visitor(server)
        visitor.new_game()
        moves = [visitor.move("enter", [visitor.free[0]], 1)]
        with unwritable(server):
            assert visitor.send(moves) == (503, "We can’t reach our database just now. Try again soon.")
        assert visitor.send(moves)[0] == 200
        assert visitor.entries() == {visitor.free[0]: 1}
    assert "The database is unavailable" in server.log.read_text()


@pytest.mark.parametrize(
    "moment",
    ["django.db.migrations.recorder.MigrationRecorder.record_applied", "game.stock.inventory._fields"],
)
def test_an_interrupted_first_start_completes_on_the_next(tmp_path, database, moment):
    server = Server(tmp_path, **database)
    die_there = (
        "import os, pkgutil, unittest.mock as mock; from django.core.management import call_command\n"
        f"owner, name = {moment!r}.rsplit('.', 1)\n"
        "original = getattr(pkgutil.resolve_name(owner), name)\n"
        "def fatal(*arguments):\n"
        "    if 'game' in arguments or name == '_fields': os._exit(9)\n"
        "    return original(*arguments)\n"
        f"with mock.patch({moment!r}, fatal): call_command('prepare')"
    )
    assert server.run("shell", "-c", die_there).returncode == 9
    with server:
        Visitor(server).new_game()
    assert (
        server.run("shell", "-v0", "-c", "print(StoredPuzzle.objects.count(), User.objects.count())").stdout
        == "580 0\n"
    )


def test_the_stocker_refills_a_shelf_in_use(tmp_path, database):
    with Server(tmp_path, **database, RIPPLE_STOCKER="on") as server:
        visitor, seen = Visitor(server), set()

        def has_seen_more_than_the_starter_stock():
            visitor.new_game(6, 5, "easy")
            seen.add(visitor.puzzle)
            return len(seen) > 5

        assert wait_until(has_seen_more_than_the_starter_stock, 120)


def test_a_port_in_use_and_a_folder_that_cannot_be_made_get_one_line(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        busy = server.run("serve", "--port", str(server.port))
    (tmp_path / "file").touch()
    server.environment["RIPPLE_DATA_DIR"] = str(tmp_path / "file" / "data")
    blocked = server.run("serve", "--port", str(server.port))
    for result, cause in (busy, "is in use"), (blocked, "Can't write to"):
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RIPPLE_DEBUG", "maybe"),
        ("RIPPLE_WORKERS", "0"),
        ("RIPPLE_SECRET_KEY", "short"),
        ("RIPPLE_ALLOWED_HOSTS", "https://ripple.example"),
        ("RIPPLE_HTTPS", "on"),
        ("DATABASE_URL", "mysql://user:hunter2@host/name"),
    ],
)
def test_a_malformed_setting_is_refused_by_name(tmp_path, name, value):
    result = Server(tmp_path, **{name: value}).run("check")
    assert (result.returncode, result.stderr.count("\n"), name in result.stderr) == (1, 1, True)
    assert "hunter2" not in result.stderr


def test_the_production_setting_is_clean_and_the_secret_key_is_kept(tmp_path):
    server = Server(tmp_path, **PRODUCTION)
    assert server.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    key = (tmp_path / "secret_key").read_text()
    assert (
        server.run(
            "shell",
            "-v0",
            "-c",
            "from django.conf import settings; print(settings.SECRET_KEY, settings.DEBUG)",
        ).stdout
        == f"{key} False\n"
    )


def test_a_backup_taken_in_mid_play_restores_the_game(tmp_path):
    (tmp_path / "live").mkdir(), (tmp_path / "restored").mkdir()
    with Server(tmp_path / "live") as live:
        visitor = Visitor(live)
        visitor.new_game()
        enter(visitor, visitor.free[0])
        code = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('VACUUM INTO ?', sys.argv[2:])"
        subprocess.run(
            [sys.executable, "-c", code, *(tmp_path / f / "ripple.sqlite3" for f in ("live", "restored"))],
            check=True,
        )
    with Server(tmp_path / "restored") as restored:
        visitor.turn_to(restored)
        assert visitor.entries() == {visitor.free[0]: 1}


def test_pruning_in_the_wrong_folder_says_so(tmp_path):
    result = Server(tmp_path).run("prune")
    assert (result.returncode, "Check RIPPLE_DATA_DIR" in result.stderr) == (1, True)
