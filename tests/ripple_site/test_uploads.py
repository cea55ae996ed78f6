"""Large bodies, on a real server."""

import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from ripple_site.limits import uploads
from tests.own_puzzles import starter_puzzles
from tests.photos import draw, saved
from tests.servers import UPLOADING, Server, Visitor, upload_of

PICTURE = saved(draw(starter_puzzles("easy", sizes=(5,))[0]))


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


def test_an_upload_that_goes_silent_gives_way_to_the_next(tmp_path):
    with Server(tmp_path) as server, closing(Visitor(server)) as silent, closing(Visitor(server)) as other:
        for visitor in silent, other:
            visitor.request("GET", "/solver/")
        headers = silent.headers | UPLOADING | {"Content-Length": 40 * 2**20}
        silent.connection.request("POST", "/solver/picture/", upload_of(bytes(20 * 2**20))[:-99], headers)
        status, text, _ = other.upload(PICTURE + bytes(3 * 2**20))
        assert (status, "data-drawing" in text) == (200, True)
        answer = silent.connection.getresponse()
        assert (answer.status, b"stopped arriving" in answer.read()) == (408, True)
        assert other.request("GET", "/healthz")[0] == 200


def test_an_upload_that_holds_no_room_may_pause_while_others_wait(monkeypatch):
    class Slow:
        def read(self, size):
            time.sleep(0.1)
            return b"late"

    monkeypatch.setattr(uploads, "LONGEST_SILENCE_IN_THE_WAY", 0.001)
    monkeypatch.setattr(uploads, "room", Mock(is_wanted=True))
    assert uploads.WatchedBody(Slow(), 500_000).read() == b"late"
    with pytest.raises(TimeoutError):
        uploads.WatchedBody(Slow(), 5_000_000).read()


@pytest.mark.thorough
def test_refused_uploads_do_not_stay_in_memory(tmp_path):
    large = bytes(35 * 2**20)
    with Server(tmp_path) as server:
        (visitor := Visitor(server)).request("GET", "/solver/")
        web = server.web_process()
        before = web.memory_info().rss
        for _ in range(3):
            assert "not a picture" in visitor.upload(large)[1]
            assert "cut off or damaged" in visitor.upload(PICTURE[:8] + large)[1]
            assert visitor.request("POST", "/solver/solve/", upload_of(large), **UPLOADING)[0] == 413
        visitor.request("GET", "/healthz")
        assert web.memory_info().rss - before < len(large)
