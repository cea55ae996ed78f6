"""A real `ripple serve` on loopback, and a player who talks to it over HTTP."""

import atexit
import html
import http.client
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import unquote, urlencode, urlsplit

import psutil

from solver.formats import parse

UPLOADING = {"Content-Type": "multipart/form-data; boundary=the-boundary", "HX-Request": "true"}


def upload_of(file):
    head = b'--the-boundary\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    return head + file + b"\r\n--the-boundary--\r\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """The limit only ends a hang. It is no measure of speed."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "gave up waiting"
        time.sleep(0.05)
    return value


@contextmanager
def scratch_database():
    """Settings for an empty database on the PostgreSQL under test. With none, SQLite needs no setting."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield {"DATABASE_URL": ""}
        return
    import psycopg

    name = f"ripple_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def _prepared_database():
    """Migrated and stocked. It holds no secret key, so each server still makes its own."""
    folder = Path(tempfile.mkdtemp(prefix="ripple-prepared-"))
    atexit.register(shutil.rmtree, folder)
    Server(folder, RIPPLE_SECRET_KEY=secrets.token_hex(32)).run("prepare", check=True)
    return folder / "ripple.sqlite3"


class Server:
    """`with` gives it a prepared database, unless it has one. For a true first start, call `launch`."""

    def __init__(self, folder, command=(sys.executable, "-m", "ripple_site"), **settings):
        self.folder, self.command, self.port, self.process = folder, command, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"{self.port}.log"
        defaults = {"RIPPLE_STOCKER": "off", "RIPPLE_RATE_LIMITS": "off", "RIPPLE_WORKERS": "1"}
        self.environment = (
            os.environ | defaults | {"DATABASE_URL": "", "RIPPLE_DATA_DIR": str(folder)} | settings
        )
        self._runs_our_tree = "PYTHONPATH" not in settings

    def __enter__(self):
        database = Path(self.environment["RIPPLE_DATA_DIR"], "ripple.sqlite3")
        is_new = database.parent.is_dir() and not (self.environment["DATABASE_URL"] or database.exists())
        if is_new and self._runs_our_tree:
            shutil.copy(_prepared_database(), database)
        self.launch()
        try:
            return self.wait()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *failure):
        self.stop()

    def launch(self):
        # Linux shares processors by session. In pytest's, other tests would starve the low-priority worker.
        apart = "PYTEST_VERSION" in os.environ
        with self.log.open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=apart,
            )

    def wait(self):
        wait_until(self._is_up)
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(30)

    def run(self, *arguments, **options):
        """Another command on the same data."""
        command = [*self.command, *arguments]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, **options
        )

    def web_process(self):
        """Of a server that has only one: the child that has the database open."""
        children = psutil.Process(self.process.pid).children()
        return next(
            child for child in children if any(".sqlite3" in file.path for file in child.open_files())
        )

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError), closing(Visitor(self)) as visitor:
            return visitor.request("GET", "/healthz")[0] == 200


def news_in(text):
    """The JSON in a game's page, or in a reply to its moves."""
    return json.loads(html.unescape(re.search(r'data-news="(.*?)"', text)[1]))


class Sender:
    """Makes moves and requests as a page does. tests/game/saving/test_protocol.py holds it to that."""

    def __init__(self, sender):
        self.sender, self.seq, self.clock, self.version, self.head = sender, 0, 0, 0, None

    def now(self):
        return time.time_ns() // 1_000_000

    def move(self, do, squares=(), number=0, ms=0, **more):
        """`ms` is the time since the last."""
        self.clock += ms
        if do == "tick":
            return {"sender": "clock", "seq": 0, "do": do, "clock": self.clock}
        self.seq += 1
        move = {"do": do, "squares": squares, "number": number, "sender": self.sender, "seq": self.seq}
        return move | {"clock": self.clock, "saw": self.version, "made": self.now()} | more

    def fields(self, moves=(), **more):
        fields = {"protocol": 3, "moves": json.dumps(moves), "now": self.now(), "version": self.version}
        return fields | ({"head": json.dumps(self.head)} if self.head else {}) | more

    def hear(self, text):
        news = news_in(text)
        self.version, self.head = news["version"], news["head"]
        return news


class Visitor(Sender):
    """Plays as a page does, with its own cookies and one kept connection."""

    def __init__(self, server, address=""):
        """`address` is what a proxy would say of it."""
        super().__init__(secrets.token_hex(4))
        self.address = address
        self.cookies, self.connection = {}, None
        self.turn_to(server)

    def turn_to(self, server):
        self.close()
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)

    def close(self):
        if self.connection:
            self.connection.close()

    @property
    def headers(self):
        return {
            "X-Forwarded-For": self.address,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
        }

    def request(self, method, path, fields=None, **headers):
        body = fields if isinstance(fields, bytes) else fields and urlencode(fields).encode()
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return response.status, response.read().decode(errors="replace"), response.headers

    def upload(self, picture):
        return self.request("POST", "/solver/picture/", upload_of(picture), **UPLOADING)

    def new_game(self, size=10, biggest_room=6, difficulty="hard"):
        self.request("GET", "/play/")
        choice = {"size": size, "biggest_room": biggest_room, "difficulty": difficulty}
        self.open_game(self.request("POST", "/play/", choice))

    def open_game(self, reply):
        status, _, headers = reply
        assert status == 302, status
        self.game = headers["Location"]
        self.hear(page := self.request("GET", self.game)[1])
        self.puzzle = puzzle_on(page)
        self.free = [square for square in self.puzzle.squares if not self.puzzle.givens[square]]

    def send(self, moves, endpoint="moves", **fields):
        fields = self.fields(moves, **fields)
        status, text, _ = self.request("POST", f"{self.game}{endpoint}/", fields, **{"HX-Request": "true"})
        if status == 200:
            self.hear(text)
        return status, text

    def entries(self):
        page = self.request("GET", self.game)[1]
        found = re.findall(r'class="square free" data-at="(\d+)"[^>]*? data-number="(\d+)"', page)
        return {int(square): int(number) for square, number in found}


def puzzle_on(page):
    """The puzzle of a game's page, from its link to the solver."""
    return parse(unquote(re.search(r'href="/solver/\?p=([^"]+)"', page)[1]))
