"""Whatever a visitor reads is a gettext message."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from game.guide.diagrams import EXAMPLE
from game.stock import inventory
from game.stock.forms import FIRST_CHOICE
from solver.engine import solve
from solver.formats import to_link, to_pzprv3
from solver.workers import jobs
from tests.game.my_data.keys import key_on
from tests.game.sets.people import Guest, Owner
from tests.game.setting.benches import Bench, drawing_of
from tests.game.solves import Solve
from tests.game.tabs import Tab
from tests.pseudo_language import pseudo_language, untranslated

ROOT = Path(__file__).parents[1]
NAMES = {"Ripple", "pzprv", "English", "Deutsch"}
SENTENCE = re.compile(r"^[A-Z{][^\n]*? [a-z]+[^\n]*[.?!…]$")
FOR_OPERATORS = (
    "admin.py",
    "catalogues/",
    "management/",
    "migrations/",
    "generator/",
    "environment.py",
    "settings.py",
    "cli.py",
    "database.py",
    "upgrades.py",
    "batches.py",
    "formats/sketches.py",
)


class Reader(HTMLParser):
    """Collects all that a page shows or says."""

    def __init__(self):
        super().__init__()
        self.said, self.is_in_field = [], False

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.is_in_field = tag in ("textarea", "script")
        spoken = [
            "aria-label",
            "title",
            "placeholder",
            "alt",
            *["content"] * (found.get("name") == "description"),
        ]
        self.said += [found[name] for name in spoken if name in found]

    def handle_data(self, data):
        self.said += [data] * (not self.is_in_field)


def pages_of_the_bench(client, stranger):
    bench = Bench(client)
    for drawing in {}, {"rooms": [[0], [1]]}, {"rooms": [[0, 1]]}, drawing_of(EXAMPLE):
        bench.draw(**drawing)
        yield bench.look()
    yield from (client.get("/set/"), bench.finish(difficulty="expert"), bench.publish(title=""))
    address = bench.publish(title="1", author="2", line="3")["HX-Redirect"]
    yield from (each.get(address) for each in (client, stranger))
    yield from (client.get(f"{address}print/"), stranger.post(address, follow=True))
    yield from (client.post(f"{address}withdraw/", follow=True), stranger.get(address))


def pages_of_a_set(client, stranger):
    owner = Owner(client, title="1", sharing="class")
    pupil = Guest(owner.address, client=stranger)
    yield from (pupil.page(), pupil.join("2"), pupil.play(1).solve(), stranger.get("/"))
    member = f"class/{owner.set.members.get().pk}/"
    yield from (client.get(owner.address + part) for part in ("", "edit/", "print/", member))
    yield from (
        owner.table(),
        owner.post("links/", links="3"),
        client.post("/sets/add/", {"text": to_link(EXAMPLE)}),
    )
    yield from (
        client.get("/sets/"),
        stranger.get(f"{owner.address}edit/"),
        stranger.post("/class/", {"code": "4"}),
    )


def every_page(client, stranger):
    yield from map(client.get, ["/", "/games/", "/play/", "/guide/", "/solver/", "/print/", "/nowhere/"])
    yield from map(
        client.get, ["/guide/wing/", "/guide/course/", "/guide/first-game/", "/guide/try/wing/?at=1"]
    )
    yield from map(client.get, ["/daily/2020-01-01/", "/solver/sample/", "/solver/solve/", "/reload/"])
    yield client.get("/print/", {"p": to_link(EXAMPLE)})
    yield client.post("/print/", FIRST_CHOICE | {"count": 60, "paper": "A4", "per_page": 1}, follow=True)
    yield client.post("/play/", FIRST_CHOICE | {"biggest_room": 9})
    for givens in EXAMPLE.givens, [0] * 25, [2] * 25:
        yield client.post("/solver/solve/", {"text": to_link(EXAMPLE.with_givens(givens))})
    for entries in None, [1] * 25, solve(EXAMPLE).solution:
        yield client.post("/solver/solve/", {"text": to_pzprv3(EXAMPLE, entries), "next_step": 1})
    yield client.get("/puzzle/cut/")
    for text in "", "nonsense", to_pzprv3(EXAMPLE, solve(EXAMPLE).solution):
        yield client.post("/solver/read/", {"text": text})
    yield client.post("/daily/", follow=True)
    for entries in None, [1] * 25, solve(EXAMPLE).solution:
        game = client.post("/play/import/", {"text": to_pzprv3(EXAMPLE, entries)}).url
        for endpoint, stage in ("check", ""), ("check", "where"), ("hint", ""), ("hint", "why"):
            yield Tab(client, game).post(endpoint=endpoint, stage=stage)
        yield (page := client.get(game))
    yield client.get(re.search('value="http://testserver([^"]+)', page.text)[1])
    Tab(client, client.post("/play/", FIRST_CHOICE).url).post(endpoint="hint")
    reviewed = Solve(client).reason(2)
    reviewed.wait(30)
    reviewed.reason().finish()
    yield from (client.get(f"{reviewed.address}review/{page}") for page in ("", "1/", "1/?show=1"))
    yield from map(client.get, ["/", "/play/", "/daily/", "/games/", "/games/delete/"])
    yield from (client.post("/offline/", {"protocol": 3}), client.get(f"{game}remove/"))
    yield from (client.get("/key/"), client.post("/key/", follow=True), stranger.get("/key/use/"))
    Solve(stranger).reason(1).send()
    yield from (stranger.post("/key/use/", {"key": key}) for key in ("", "U", "A", "A" * 24, key_on(client)))
    yield stranger.post("/key/use/", {"key": key_on(client), "join": 1}, follow=True)
    yield from (client.post("/key/", {"replace": 1}, follow=True), stranger.get("/key/"))
    yield stranger.post("/key/sign-out/", follow=True)
    yield from pages_of_the_bench(client, stranger)
    yield from pages_of_a_set(client, stranger)
    yield client.post("/games/delete/", follow=True)


def test_no_page_has_words_outside_a_message(client, db, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_TRY", 600)  # The worker does not speak the pseudo-language.
    inventory.load_starter_stock()
    left = {}
    with pseudo_language():
        for response in every_page(client, type(client)()):
            reader = Reader()
            reader.feed(response.text)
            assert "⟦" in response.text
            if words := set(untranslated(" ".join(reader.said))) - NAMES:
                left[response.request["PATH_INFO"]] = words
    assert left == {}


@pytest.mark.thorough
def test_german_changes_no_number_that_a_script_or_a_drawing_reads(client, db):
    """Django writes 1.5 as 1,5 there, unless a template says otherwise."""
    inventory.load_starter_stock()
    client.cookies["ripple_language"] = "de"
    pages = [response.text for response in every_page(client, type(client)())]
    assert sum('lang="de"' in page for page in pages) > 30
    in_attributes = re.findall(r'\s(?!href|value|aria-|content)[\w-]+="([^"]*\d,\d[^"]*)"', " ".join(pages))
    assert [value for value in in_attributes if not value.startswith("{")] == []  # JSON has its own commas.


def loose_sentences_in_python(file):
    tree = ast.parse(file.read_text())
    for node in ast.walk(tree):
        is_message = isinstance(node, ast.Call) and re.search(
            "gettext|logger|models[.]", ast.unparse(node.func)
        )
        if (
            is_message
            or isinstance(node, ast.Assert)
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ):
            for part in ast.walk(node):
                part.is_excused = True
        elif isinstance(node, ast.Constant | ast.JoinedStr) and not hasattr(node, "is_excused"):
            yield from SENTENCE.findall(ast.unparse(node).lstrip("f").strip("'\""))


def loose_sentences_in_javascript(file):
    code = re.sub(r"(?m)^\s*(//|/?\*).*| // .*", "", file.read_text())
    code = re.sub(r'gettext\(\s*"[^"]*"(,\s*"[^"]*")?', "", code)
    return [
        text
        for _, text in re.findall(r'(["`])(.*?)\1', code)
        if re.match(r"(?:[A-Z][a-z]*|\$\{.*?\}) [a-z]+", text)
    ]


@pytest.mark.parametrize(
    ("pattern", "find"),
    [("[grs]*/**/*.py", loose_sentences_in_python), ("static/js/**/*.js", loose_sentences_in_javascript)],
    ids=["python", "javascript"],
)
def test_no_sentence_in_the_source_is_outside_a_message(pattern, find, tmp_path):
    (sample := tmp_path / "sample").write_text('toast("A given can’t be changed.")')
    assert list(find(sample))
    files = [
        file for file in ROOT.glob(pattern) if not any(part in file.as_posix() for part in FOR_OPERATORS)
    ]
    assert len(files) > 20
    assert [(file.name, sentence) for file in files for sentence in find(file)] == []
