"""Real server processes, on whichever database engine is under test."""

import os
import shutil
import signal
import socket
import sqlite3
import sys
import threading
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from unittest.mock import Mock

import psutil
import pytest

from ripple_site.management.commands import serve
from solver.engine.puzzle import Puzzle
from solver.formats import to_link
from solver.generator.shelves import SHELVES
from tests.servers import Server, Visitor, wait_until
from tests.variants import thorough

on_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="it is about PostgreSQL")
PRODUCTION = {"RIPPLE_HTTPS": "on", "RIPPLE_ALLOWED_HOSTS": "ripple.example"}


def enter(visitor, square):
    return visitor.send([visitor.move("enter", [square], 1)])[0]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def connect(server, database=None):
    import psycopg

    prefix, _, name = server.environment["DATABASE_URL"].rpartition("/")
    return psycopg.connect(f"{prefix}/{database or name}", autocommit=True), name


@contextmanager
def locked(server):
    is_postgresql = server.environment["DATABASE_URL"]
    with closing(
        connect(server)[0] if is_postgresql else sqlite3.connect(server.folder / "ripple.sqlite3")
    ) as holder:
        holder.execute("BEGIN; LOCK TABLE game_game" if is_postgresql else "BEGIN IMMEDIATE")
        yield


@contextmanager
def away(server):
    admin, name = connect(server, "postgres")
    with admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        yield
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@pytest.mark.thorough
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
    logs = [server.log.read_text().splitlines() for server in servers]
    assert [log.pop() for log in logs] == [f"Ripple is at {each.url}/ (Ctrl-C stops it)" for each in servers]
    assert [line for log in logs for line in log if not line.startswith("Waiting")] == [
        "Making a new database."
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
            return found if "spawn_main" in commands and "keep_stocked" in commands else None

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


@pytest.mark.parametrize("unwritable", [locked, pytest.param(away, marks=on_postgresql)])
@pytest.mark.thorough
def test_a_move_refused_while_the_database_is_away_is_saved_when_it_is_back(tmp_path, database, unwritable):
    with Server(tmp_path, **database) as server, ThreadPoolExecutor(1) as outsider:
        visitor = Visitor(server)
        visitor.new_game()
        moves = [visitor.move("enter", [visitor.free[0]], 1)]
        with unwritable(server):
            health = outsider.submit(lambda: Visitor(server).request("GET", "/healthz")[0])
            assert visitor.send(moves) == (503, "We can’t reach our database just now. Try again soon.")
            assert health.result() == 503
        wait_until(lambda: visitor.send(moves)[0] == 200)
        assert (visitor.entries(), visitor.request("GET", "/healthz")[0]) == ({visitor.free[0]: 1}, 200)
    assert "The database is unavailable" in server.log.read_text()


@pytest.mark.parametrize(
    "moment",
    [
        "django.db.migrations.recorder.MigrationRecorder.record_applied",
        thorough("game.stock.inventory._fields"),
    ],
)
@pytest.mark.thorough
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
        == f"{5 * len(SHELVES)} 0\n"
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


def test_pruning_in_the_wrong_folder_says_so(tmp_path):
    result = Server(tmp_path).run("prune")
    assert (result.returncode, "Check RIPPLE_DATA_DIR" in result.stderr) == (1, True)


def test_closing_the_terminal_stops_the_server_and_leaves_the_database_in_one_file(tmp_path):
    with Server(tmp_path) as server:
        visitor = Visitor(server)
        visitor.new_game()
        helpers = psutil.Process(server.process.pid).children(recursive=True)
        visitor.close()
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0
    wait_until(lambda: all(map(is_gone, helpers)))
    with closing(sqlite3.connect(shutil.copy(tmp_path / "ripple.sqlite3", tmp_path / "copy"))) as copy:
        assert copy.execute("SELECT count(*) FROM game_game").fetchone() == (1,)


@pytest.mark.parametrize(
    "start_method", ["fork", thorough("forkserver")]
)  # The default is the second from Python 3.14.
def test_under_nohup_no_process_minds_a_hang_up(tmp_path, start_method):
    program = (
        f"import multiprocessing as m, ripple_site.cli as c; m.set_start_method({start_method!r}); c.main()"
    )
    with Server(tmp_path, command=("nohup", sys.executable, "-c", program)) as server:
        parent = psutil.Process(server.process.pid)
        for process in (family := [parent, *parent.children(recursive=True)]):
            process.send_signal(signal.SIGHUP)
        Visitor(server).new_game()
        assert not any(map(is_gone, family))


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")
def test_a_server_whose_disk_fills_goes_on_reading_after_a_write_has_failed(tmp_path):
    with Server(tmp_path) as server:
        visitor = Visitor(server)
        visitor.new_game()
        (web,) = [child for child in psutil.Process(server.process.pid).children() if child.children()]
        web.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        moves = [visitor.move("enter", [visitor.free[0]], 1)]
        assert visitor.send(moves)[0] == 503
        pages = ["/", "/games/", "/games/download/", visitor.game]
        assert [visitor.request("GET", page)[0] for page in pages] == [200] * 4
        web.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        assert visitor.send(moves)[0] == 200


def test_a_commit_waits_for_the_disk(tmp_path, database):
    server, question, answer = Server(tmp_path, **database), "PRAGMA synchronous", "2"
    if database["DATABASE_URL"]:
        admin, name = connect(server)
        with admin:
            admin.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
        question, answer = "SHOW synchronous_commit", "on"
    ask = f"print(*connection.cursor().execute({question!r}).fetchone())"
    for process in "", "import ripple_site.wsgi; ":
        said = server.run("shell", "-v0", "-c", f"{process}from django.db import connection; {ask}")
        assert said.stdout.strip() == answer, said.stderr


@on_postgresql
def test_a_command_gives_up_on_a_lock(tmp_path, database):
    server = Server(tmp_path, **database)
    server.run("prepare", check=True)
    impatient = "import ripple_site.database as d; d.COMMAND_WAIT_SECONDS = 0.1; print(Game.objects.count())"
    with locked(server):
        assert "lock timeout" in server.run("shell", "-c", impatient, timeout=30).stderr


def test_https_is_demanded_for_this_host_name_alone(tmp_path):
    with Server(tmp_path, **PRODUCTION) as server:
        proxy = {"Host": "ripple.example", "X-Forwarded-Proto": "https"}
        assert (
            Visitor(server).request("GET", "/", **proxy)[2]["Strict-Transport-Security"] == "max-age=31536000"
        )


@pytest.mark.parametrize(
    ("host", "allowed", "told"),
    [
        ("0.0.0.0", ["*"], ["192.168.1.20"]),
        ("::", ["*"], ["[fd00::20]"]),
        ("0.0.0.0", ["ripple.example"], ["0.0.0.0"]),
        ("127.0.0.1", ["*"], ["127.0.0.1"]),
    ],
)
def test_a_server_on_every_interface_names_those_that_a_phone_can_reach(
    monkeypatch, settings, host, allowed, told
):
    def interface(*addresses):
        return [
            Mock(address=each, family=socket.AF_INET6 if ":" in each else socket.AF_INET)
            for each in addresses
        ]

    interfaces = {
        "lo": interface("127.0.0.1", "::1"),
        "unplugged": interface("172.17.0.1"),
        "wifi": interface("169.254.0.9", "192.168.1.20", "fe80::1%wifi", "fd00::20"),
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: Mock(isup=name != "unplugged") for name in interfaces}
    )
    settings.ALLOWED_HOSTS = allowed
    assert serve.addresses_of(host, 80) == [f"http://{name}:80/" for name in told]


def test_a_refusal_reaches_a_client_that_is_still_sending(tmp_path):
    def status(path, headers, kilobytes):
        def slowly():
            for _ in range(4):
                time.sleep(0.05)
                yield b"x" * 250 * kilobytes

        with closing(Visitor(server)) as visitor:
            visitor.connection.request("POST", path, slowly(), headers)
            return visitor.connection.getresponse().status

    with Server(tmp_path) as server:
        assert [
            status("/solver/solve/", {}, 1),
            status("/solver/solve/", {"Content-Length": 3_000_000}, 3000),
            status("/solver/solve/", {"Content-Length": 900_000}, 900),
            status("/nowhere/", {"Content-Length": 900_000}, 900),
            status("/solver/solve/", {"Content-Length": 10**9}, 0),
        ] == [411, 413, 403, 404, 413]


@pytest.mark.thorough
def test_a_new_folder_with_an_empty_key_file_takes_an_admin_and_names_what_else_it_lacks(tmp_path):
    server = Server(tmp_path, DJANGO_SUPERUSER_PASSWORD="long enough to pass")
    (tmp_path / "secret_key").touch()
    for command in ["backup", "copy"], ["clearsessions"]:
        early = server.run(*command)
        assert (early.returncode, early.stderr.count("\n")) == (1, 1), early.stderr
    made = server.run("createsuperuser", "--no-input", "--username=a", "--email=a@ripple.example")
    assert (made.returncode, made.stderr, len((tmp_path / "secret_key").read_text()) >= 50) == (0, "", True)


def test_walls_are_drawn_in_an_encoding_that_has_no_box_characters(tmp_path):
    server = Server(tmp_path, PYTHONIOENCODING="cp1252")
    drawn = server.run("solve", "ripple/5/5/hr947emvg2j5g2g1n5j2", encoding="cp1252").stdout
    assert ("?" in drawn.partition("https:")[0], "+---" in drawn, drawn.count("|") > 10) == (
        False,
        True,
        True,
    )


@on_postgresql
def test_many_threads_share_eight_connections(tmp_path, database):
    with Server(tmp_path, **database) as server, ThreadPoolExecutor(24) as pool:
        visitor = Visitor(server)
        visitor.new_game()
        visitors = [Visitor(server) for _ in range(24)]
        for each in visitors:
            each.cookies = visitor.cookies
        with locked(server):
            pages = [pool.submit(each.request, "GET", visitor.game) for each in visitors]
            wait(pages, return_when=FIRST_COMPLETED)
        admin, name = connect(server, "postgres")
        with admin:
            count = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND query NOT LIKE '%%LOCK%%'"
            assert 2 <= admin.execute(count, [name]).fetchone()[0] <= 8


def test_a_burst_of_threads_leaves_few_sqlite_connections_open(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(24) as pool:
        with locked(server):
            checks = [pool.submit(Visitor(server).request, "GET", "/healthz") for _ in range(24)]
            (web,) = [child for child in psutil.Process(server.process.pid).children() if child.children()]
            wait_until(lambda: web.num_threads() > 24)
        wait(checks)
        assert 1 <= sum(file.path.endswith("-wal") for file in web.open_files()) <= 8
