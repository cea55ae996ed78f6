import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django_htmx.middleware import HtmxMiddleware

from ripple_site.limits import admission, capacity
from solver.formats import MAX_PICTURE_BYTES, read, to_link
from tests.own_puzzles import starter_puzzles
from tests.photos import draw, half_solved, saved

PUZZLE = starter_puzzles("easy", sizes=(6,))[0]
PICTURE = saved(draw(PUZZLE, half_solved(PUZZLE)))
HTMX = {"HX-Request": "true"}


@pytest.fixture
def send(client, settings):
    settings.RATE_LIMITS = False

    def send(data, action="picture", headers=HTMX, **fields):
        file = SimpleUploadedFile("named-wrongly.txt", data, "text/plain")
        return client.post(f"/solver/{action}/", {"file": file, **fields}, headers=headers)

    return send


def test_a_picture_gives_a_drawing_and_is_kept_nowhere(send, settings, tmp_path, caplog):
    """The test has no database, and a file on disk would go to a folder that isn't there."""
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "missing"
    response = send(PICTURE + bytes(3_000_000))
    found = {name: html.unescape(value) for name, value in re.findall(r'data-(\w+)="([^"]*)"', response.text)}
    reading = read(found["drawing"])
    assert (reading.puzzle, reading.entries) == (PUZZLE, half_solved(PUZZLE))
    assert json.loads(found["doubts"]) == {"squares": [], "walls": []}
    assert found["flat"].startswith("data:image/jpeg;base64,")
    assert (response["Cache-Control"], caplog.text) == ("no-store", "")


@pytest.mark.parametrize("action", ["picture", "solve"])
def test_a_picture_is_read_without_javascript(send, action):
    assert f'data-link="{to_link(PUZZLE)}"' in send(PICTURE, action, headers={}).text


@pytest.mark.parametrize(
    ("data", "fields", "cause"),
    [
        (PICTURE[:900], {}, "cut off or damaged"),
        (b"", {}, "empty"),
        (b"<script>", {}, "not a picture that we read"),
        (PICTURE, {"page": 2}, "There is no page 2"),
        (PICTURE, {"corners": "nan " * 8}, "couldn’t read that request"),
    ],
    ids=["cut off", "empty", "text", "page", "corners"],
)
def test_a_refusal_names_its_cause(send, data, fields, cause):
    assert cause in re.search("<p data-problem>(.*)</p>", send(data, **fields).text)[1]


def test_only_pictures_have_the_larger_limit(send, client):
    for action in "solve", "read":
        response = send(PICTURE + bytes(2_000_000), action)
        assert (response.status_code, response.text) == (413, "That is too big: the limit is 1 MB.")
    assert "1 MB" in send(b"1" * 2_000_000, headers={}).text
    response = client.post("/solver/picture/", headers=HTMX, CONTENT_LENGTH=str(MAX_PICTURE_BYTES + 200_000))
    assert (response.status_code, "40 MB" in response.text) == (413, True)


def test_large_uploads_take_turns_and_small_ones_pass_them(rf, monkeypatch):
    has_begun, may_end = threading.Event(), threading.Event()

    def view(request):
        if "slow" in request.GET:
            has_begun.set()
            may_end.wait(20)
        return HttpResponse()

    def status(megabytes, query=""):
        file = SimpleUploadedFile("a", bytes(megabytes * 2**20 - 1000))
        return room(rf.post(f"/solver/picture/{query}", {"file": file}, headers=HTMX)).status_code

    room = HtmxMiddleware(admission.Admission(view))
    monkeypatch.setattr(capacity, "LONGEST_WAIT", 0.01)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(status, 38, "?slow")
        has_begun.wait(20)
        meanwhile = [status(30), status(2), status(1)]
        may_end.set()
    assert (meanwhile, slow.result(), status(40)) == ([503, 200, 200], 200, 200)
