import json
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.html import escape
from pypdf import PdfReader

from game.guide.diagrams import EXAMPLE
from game.models import Game, Publication, StoredPuzzle
from tests.game.setting.benches import Bench, drawing_of
from tests.markup import on_one_line

WORDS = {"title": '<b>Сердце</b> & "co"', "author": "<i>あん</i>", "line": "Start <here>."}


def published_by(client, **words):
    bench = Bench(client)
    bench.draw(**drawing_of(EXAMPLE))
    return bench.publish(**words)


@pytest.fixture
def address(client, db):
    return published_by(client, **WORDS)["HX-Redirect"]


def test_its_page_game_finish_and_print_carry_the_words_as_text(address, stranger, open_tab):
    page, tab = stranger.get(address), open_tab(address, client=stranger)
    assert (page["X-Robots-Tag"], f'content="{escape(WORDS["title"])} · ' in page.text) == ("noindex", True)
    for text in page.text, stranger.get(tab.address).text, tab.solve().text:
        assert all(escape(words) in text and words not in text for words in WORDS.values())
    assert escape(WORDS["title"]) in stranger.get("/games/").text
    assert stranger.get(f"{address}picture.png")["Content-Type"] == "image/png"
    (sheet,) = PdfReader(
        BytesIO(
            stranger.post(f"{address}print/", {"paper": "A4", "per_page": 1, "title": WORDS["title"]}).content
        )
    ).pages
    assert all(words in sheet.extract_text() for words in WORDS.values())
    assert sheet["/Annots"][0]["/A"]["/URI"].endswith(address)


def test_words_that_the_pdf_cannot_write_are_owned_up_to(client, db):
    address = published_by(client, title="قلب", author="Ann 🙂")["HX-Redirect"]
    assert "can’t write “<bdi>قلب</bdi>”" in client.get(f"{address}print/").text
    assert client.get(f"{address}picture.png").status_code == 200


@pytest.mark.parametrize(
    ("words", "cause"), [({"title": " "}, "required"), ({"author": "あ" * 41}, "at most 40")]
)
def test_words_past_their_limits_are_refused_and_kept_in_the_form(client, db, words, cause):
    reply = published_by(client, line="Kept", **words)
    assert (cause in reply.text, 'value="Kept"' in reply.text, Publication.objects.count()) == (True, True, 0)


def test_an_unsound_puzzle_is_not_published(client, db):
    bench = Bench(client)
    bench.draw(**drawing_of(EXAMPLE) | {"givens": {}})
    assert "Only a puzzle with one solution" in bench.publish().text


def test_two_people_may_publish_one_grid_and_two_taps_make_one(address, client, stranger):
    assert (
        published_by(client, **WORDS)["HX-Redirect"]
        == address
        != published_by(stranger, **WORDS)["HX-Redirect"]
    )
    assert StoredPuzzle.objects.count() == 1
    assert escape(WORDS["title"]) not in Client().get(StoredPuzzle.objects.get().get_absolute_url()).text


def test_only_its_setter_sees_how_it_has_gone_and_their_own_games_dont_count(
    address, client, stranger, open_tab
):
    open_tab(address).solve(ms=1000)
    open_tab(address, client=stranger).solve(ms=60_000)
    open_tab(address, client=Client()).solve(ms=120_000)
    open_tab(address, client=Client())
    gave_up = open_tab(address, client=Client())
    gave_up.play("enter", [square := gave_up.roomy[0]], gave_up.wrong_number(square))
    Game.objects.update(updated=timezone.now() - timedelta(hours=2))
    page = client.get(address)
    assert page.context["reception"][:3] == (3, 2, 90_000)
    assert f"{EXAMPLE.name(square)}: 1" in on_one_line(page.text)
    assert "How it has gone" not in stranger.get(address).text


@pytest.mark.parametrize("how", ["its setter", "an admin", "Delete everything"])
def test_once_it_is_withdrawn_its_words_are_gone_and_games_go_on(
    address, client, stranger, admin_client, open_tab, how
):
    tab = open_tab(address, client=stranger)
    assert stranger.post(f"{address}withdraw/").status_code == 404
    if how == "an admin":
        admin_client.post(
            "/admin/game/publication/",
            {"action": "withdraw", "_selected_action": Publication.objects.get().pk},
        )
    else:
        client.post(f"{address}withdraw/" if how == "its setter" else "/games/delete/")
    status = 404 if how == "Delete everything" else 410
    assert {stranger.get(address + part).status_code for part in ("", "picture.png", "print/")} == {status}
    texts = stranger.get(tab.address).text, tab.solve().text, stranger.get("/games/").text
    assert tab.game.finished and not any("Сердце" in text for text in texts)
    client.post(f"{address}withdraw/", {"put_back": ""})
    assert (stranger.get(address).status_code == 200) == (how == "its setter")


def test_a_pruned_game_comes_back_with_its_title_and_the_puzzle_is_never_pruned(address, stranger, open_tab):
    tab, long_ago = open_tab(address, client=stranger), timezone.now() - timedelta(days=40)
    Game.objects.update(updated=long_ago), StoredPuzzle.objects.update(created=long_ago)
    call_command("prune")
    assert not Game.objects.exists()
    tab.post(tab.right(tab.free[:1]), copy=json.dumps({"ticket": tab.news["ticket"]}))
    assert tab.game.title == WORDS["title"]
