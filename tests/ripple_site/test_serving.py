"""Real server processes, on whichever database engine is under test."""

import os
import re
import shutil
import signal
import sqlite3
import sys
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException

import psutil
import pytest

from game.themes import THEMES
from solver.engine.puzzle import Puzzle
from solver.formats import to_link
from solver.generator.shelves import SHELVES
from tests.servers import Server, Visitor, wait_until
from tests.variants import thorough

on_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="it is about PostgreSQL")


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


@pytest.mark.thorough
def test_people_who_join_and_write_at_once_through_two_servers_end_on_one_board(tmp_path, database):
    with Server(tmp_path, **database) as first, Server(tmp_path, **database) as second:
        host = Visitor(first)
        host.new_game()
        link = re.search(r"/join/\w+/", host.request("POST", f"{host.game}together/", {"do": "invite"})[1])[0]

        def play(place):
            visitor = Visitor([first, second][place % 2]) if place else host
            if place:
                visitor.request("GET", link)
                visitor.open_game(visitor.request("POST", link, {"nickname": place}))
            for square in visitor.free[place::8]:
                assert enter(visitor, square) == visitor.send([], "hint")[0] == 200
            return visitor

        with ThreadPoolExecutor(8) as people:
            everybody = list(people.map(play, range(8)))
        assert [each.entries() for each in everybody] == [dict.fromkeys(host.free, 1)] * 8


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
        == f"{5 * len(SHELVES) + 2 * len(THEMES)} 0\n"
    )


def test_the_stocker_refills_a_shelf_in_use(tmp_path, database):
    with Server(tmp_path, **database, RIPPLE_STOCKER="on") as server:
        visitor, seen = Visitor(server), set()

        def has_seen_more_than_the_starter_stock():
            visitor.new_game(6, 5, "easy")
            seen.add(visitor.puzzle)
            return len(seen) > 5

        assert wait_until(has_seen_more_than_the_starter_stock, 120)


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
        web = server.web_process()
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
            web = server.web_process()
            wait_until(lambda: web.num_threads() > 24)
        wait(checks)
        assert 1 <= sum(file.path.endswith("-wal") for file in web.open_files()) <= 8


@pytest.mark.thorough
def test_a_server_prunes_by_itself(tmp_path):
    def players():
        with closing(sqlite3.connect(tmp_path / "ripple.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM game_player").fetchone()[0]

    with Server(tmp_path) as server:
        Visitor(server).new_game()
    assert players() == 1
    age = """for model in Game, Player, Device:
        dates = [each.name for each in model._meta.fields if "DateTime" in str(type(each)) and not each.null]
        model.objects.update(**dict.fromkeys(dates, "2020-01-01T00:00Z"))"""
    server.run("shell", "-c", age, check=True)
    with server:
        assert wait_until(lambda: players() == 0)
