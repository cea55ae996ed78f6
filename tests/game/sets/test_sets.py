import json
import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.utils import timezone
from pypdf import PdfReader

from game.guide.diagrams import EXAMPLE
from game.models import Game, PuzzleSet, StoredPuzzle
from solver.formats import parse, to_link
from tests.game.my_data.keys import join
from tests.game.sets.people import HTMX, LINKS, Guest, Owner, press
from tests.game.setting.benches import Bench, drawing_of
from tests.game.solves import stock_links
from tests.game.tabs import Tab

PAPER = {"paper": "A4", "per_page": 4, "answers": "on"}


@pytest.fixture
def owner(client, db):
    return Owner(client, sharing="link")


def test_a_set_is_private_until_it_is_shared_and_only_its_owner_changes_it(client, stranger, db):
    owner = Owner(client)
    assert {stranger.get(owner.address + part).status_code for part in ("", "print/", "join/")} == {404}
    assert stranger.post(f"{owner.address}play/", {"after": 0}).status_code == 404
    owner.post("share/", sharing="link")
    assert stranger.get(owner.address)["X-Robots-Tag"] == "noindex"
    entry, fields = (
        owner.set.entries.first().pk,
        {"title": "Mine", "sharing": "class", "remove": 1, "links": to_link(EXAMPLE)},
    )
    for part in "edit/", f"edit/{entry}/", "share/", "delete/", "links/", "own/", "stock/", "class/1/":
        assert stranger.post(owner.address + part, fields).status_code == 404
    assert {stranger.get(owner.address + part).status_code for part in ("class/", "results.csv")} == {404}
    assert (owner.links, owner.set.title) == (LINKS, "Week 1")
    join(stranger, client)
    assert stranger.get(f"{owner.address}edit/").status_code == 200


def test_two_taps_make_one_set(client, db):
    fields = press(title="Once")
    assert client.post("/sets/", fields).url == client.post("/sets/", fields).url
    assert PuzzleSet.objects.count() == 1


def test_reordering_renaming_and_removing_keep_the_numbers_whole_and_everybodys_games(owner):
    a, b, c = LINKS
    tab = Guest(owner.address).play(2)
    owner.change(3, move_to=1), owner.change(2, move_to=99), owner.change(2, own_title="<b>Two</b>")
    assert owner.links == [c, b, a]
    assert "<bdi>2. &lt;b&gt;Two&lt;/b&gt;</bdi>" in tab.client.get(tab.address).text
    owner.change(2, remove=1)
    assert owner.links == [c, a]
    owner.post("delete/")
    tab.solve()
    assert tab.game.finished and list(StoredPuzzle.objects.all()) == [tab.game.puzzle]


def test_links_that_fail_stay_in_the_box_with_their_causes_and_the_rest_go_in(owner, client, stranger):
    bench = Bench(stranger)
    bench.draw(**drawing_of(EXAMPLE))
    made = "https://other.name" + bench.publish(title="Theirs")["HX-Redirect"]
    unsound, gone = to_link(EXAMPLE.with_givens([0] * 25)), "http://testserver/puzzle/nothing/"
    page = owner.post("links/", links=f"Week 2\r\n1. {unsound}\r\n\r\n {made} \r\n{LINKS[0]}\r\n{gone}")
    assert [entry.title for entry in owner.set.entries.all()] == ["", "", "", "Theirs"]
    assert page.context["links_form"].data["links"] == f"Week 2\n1. {unsound}\n{gone}"
    for words in (
        "1 puzzle was added. 1 was in the set already.",
        "Line 2: Only a puzzle with exactly",
        "Line 3: We have no puzzle",
    ):
        assert words in page.text


def test_the_address_of_a_game_will_do_only_for_its_own_player(owner, open_tab, stranger):
    mine, theirs = (
        open_tab("/play/import/", {"text": link}, client=each)
        for link, each in zip(stock_links(7, "easy"), (owner.client, stranger), strict=False)
    )
    assert (
        "somebody’s own game"
        in owner.post("links/", links=f"http://testserver{mine.address}\n{theirs.address}").text
    )
    assert owner.links[3:] == [mine.game.puzzle.link]


def test_a_full_set_says_so(owner, monkeypatch):
    monkeypatch.setattr(PuzzleSet, "MOST_ENTRIES", 4)
    assert "holds up to 4" in owner.post("links/", links="\n".join(stock_links(7, "easy")[:2])).text
    assert len(owner.links) == 4


def test_own_puzzles_are_offered_once_and_keep_their_titles(owner, client):
    bench = Bench(client)
    bench.draw(**drawing_of(EXAMPLE))
    bench.publish(title="Mine")
    client.post("/play/import/", {"text": (entered := stock_links(7, "easy")[0])})
    offered = re.findall(r'name="puzzle" value="(\w+)"', client.get(f"{owner.address}edit/").text)
    assert 'name="puzzle"' not in owner.post("own/", puzzle=offered).text
    assert (owner.links[3:], owner.set.entries.get(number=4).title) == ([to_link(EXAMPLE), entered], "Mine")


def test_the_stock_gives_new_puzzles_each_time_and_makes_what_it_lacks(client, stocked):
    owner, choice = Owner(client, links=()), stocked(count=3) | {"count": 2}
    owner.post("stock/", **choice)
    waiting = client.post(f"{owner.address}stock/", press(**choice)).url
    assert "1 of 2 puzzles ready" in client.get(waiting).text
    assert client.get(f"{waiting}?more", headers=HTMX)["HX-Refresh"]
    assert client.get(waiting).url == client.get(waiting).url == f"{owner.address}edit/"
    assert len(set(owner.links)) == len(owner.links) == 4


def test_a_booklet_is_kept_with_the_very_puzzles_that_were_printed(client, stocked):
    booklet = PdfReader(
        BytesIO(client.post("/print/", press(**stocked(count=6), **PAPER, count=3, title="Club")).content)
    )
    printed = [link["/A"]["/URI"].split("/")[-2] for link in booklet.pages[0]["/Annots"]]
    client.post("/print/keep/", press())
    assert [
        (entry.puzzle.slug, entry.puzzle_set.title) for entry in PuzzleSet.objects.get().entries.all()
    ] == [(slug, "Club") for slug in printed]


def test_the_finish_leads_round_the_set_and_home_offers_to_carry_on(owner):
    guest = Guest(owner.address)
    second = guest.play(2)
    assert "Week 1, no. 2" in guest.client.get(second.address).text
    assert guest.play(2).address == second.address
    assert "Next puzzle" in second.solve().text
    assert "1 of 3 solved" in guest.client.get("/").text
    Tab(guest.client, guest.go_on(2)).solve()
    last = Tab(guest.client, guest.go_on(3))
    assert (last.game.entry.number, "Next puzzle" in last.solve().text) == (1, False)
    assert guest.go_on(1) == owner.address
    assert owner.address not in guest.client.get("/").text


def test_a_set_prints_and_gives_its_pictures_with_their_answers(owner, stranger):
    owner.change(2, own_title="Zwei")
    sheet = PdfReader(BytesIO(stranger.post(f"{owner.address}print/", PAPER).content)).pages[0].extract_text()
    assert "2. Zwei" in sheet and "Puzzle 3" in sheet
    archive = ZipFile(BytesIO(stranger.post(f"{owner.address}print/", PAPER | {"as_pictures": ""}).content))
    assert len(archive.namelist()) == 12
    stored = owner.set.entries.get(number=3).puzzle
    assert parse(archive.read("puzzle-003.svg")) == parse(archive.read("puzzle-003.png")) == stored.parsed
    assert (
        tuple(map(int, re.findall(r">(\d)</text>", archive.read("answer-003.svg").decode()))) == stored.answer
    )


def test_nothing_of_a_set_is_pruned_and_the_download_has_it(owner, client):
    StoredPuzzle.objects.update(created=timezone.now() - timedelta(days=99))
    call_command("prune")
    assert [each["link"] for each in client.get("/games/download/").json()["sets"][0]["puzzles"]] == LINKS


def kept_games(client):
    page = client.post("/offline/", {"protocol": 3}).text
    found = re.findall(r'data-number="\d+".*?data-keep="(.*?)"\s+data-from="(.*?)"', page, re.S)
    return [Tab(client, address, page=client.get(unescape(source)).text) for address, source in found]


def test_a_pupils_games_begun_offline_count_in_the_class(client, db):
    owner = Owner(client, sharing="class")
    pupil = Guest(owner.address, "Ann")
    pupil.play(1).solve()
    assert kept_games(pupil.client) == []
    pupil.client.post(f"{owner.address}offline/", press())
    second, _ = kept_games(pupil.client)
    second.post(
        [second.move("begin"), *second.right(second.free)],
        "check",
        copy=json.dumps({"ticket": second.news["ticket"]}),
    )
    assert "2/3" in owner.table().text


def test_a_ticket_opens_no_private_set_and_takes_nobodys_place(client, stranger, open_tab, db):
    owner = Owner(client, sharing="class")
    member = Guest(owner.address, "Ann").play(1).game.member_id
    for sharing, key in ("class", "a" * 16), ("private", "b" * 16):
        owner.post("share/", sharing=sharing)
        tab = open_tab("/play/import/", {"text": LINKS[0]}, client=stranger)
        ticket = json.loads(tab.news["ticket"]) | {"puzzle_set": owner.set.key, "member": member}
        tab.address = f"/play/{key}/"
        tab.post([tab.move("begin")], copy=json.dumps({"ticket": json.dumps(ticket)}))
        game = Game.objects.get(key=key)
        assert (bool(game.entry), game.member) == (sharing == "class", None)
