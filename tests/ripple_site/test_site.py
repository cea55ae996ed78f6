"""What must hold for every page and route."""

import html
import json
import re
from urllib.parse import urldefrag, urljoin

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import OperationalError, connection
from django.templatetags.static import static
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse
from django.utils import timezone

from game.models import Game, Player, StoredPuzzle
from game.players import identity
from game.printing.orders import Order
from game.saving.tickets import ticket_for
from game.stock import inventory
from game.stock.forms import FIRST_CHOICE
from ripple_site import database
from ripple_site.models import Usage
from solver.workers.long_jobs import seal
from tests.markup import on_one_line
from tests.servers import Sender

HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(client, db):
    inventory.load_starter_stock()
    client.post("/play/", FIRST_CHOICE)
    return Game.objects.get()


def routes(game):
    """An address for every route outside the admin, aimed at this game where it takes one."""
    values = {
        "key": game.key,
        "slug": game.puzzle.slug,
        "day": "2026-01-05",
        "token": "made-up",
        "kind": "svg",
        "number": 1,
    }

    def beneath(part, namespace, slots):
        slots = [*slots, *part.pattern.converters]
        if isinstance(part, URLPattern):
            name = ":".join(filter(None, [namespace, part.name]))
            yield name, reverse(name, kwargs={slot: values[slot] for slot in slots})
        else:
            for each in part.url_patterns:
                yield from beneath(each, part.namespace or namespace, slots)

    for part in get_resolver().url_patterns:
        if not isinstance(part, URLPattern) and part.namespace != "admin":
            yield from beneath(part, None, [])


def everything_stored():
    """But for the usage of quotas, since a booklet's download is a GET that counts."""
    models = set(apps.get_models()) - {Usage}
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def crawl(client):
    """Every page that links lead to, but only one of each day's kind."""
    pages, queue = {}, ["/"]
    for address in queue:
        response = pages[address] = client.get(address)
        is_page = response["Content-Type"].startswith("text/html")
        for link in re.findall(r'(?:href|src)="([^"]+)"', response.text) if is_page else ():
            target = urldefrag(urljoin(address, html.unescape(link))).url.removeprefix("http://testserver")
            kinds = {re.sub(r"\d+", "", each) for each in queue}
            if re.sub(r"\d+", "", target) not in kinds:
                queue.append(target)
    return pages


def test_no_link_is_dead_and_every_page_is_properly_dressed(client, game):
    pages = crawl(client)
    assert len(pages) > 30
    for address, response in pages.items():
        assert address.startswith("/"), "nothing comes from another site"
        assert response.status_code == 200, address
        if response["Content-Type"].startswith("text/html"):
            assert "default-src 'self'" in response["Content-Security-Policy"]
            text = response.text
            assert text.count("<h1") == 1, address
            head = r'<title> ?\w[^<]* · Ripple ?</title> <meta name="description" content="\w'
            assert re.search(head, on_one_line(text)), address
            assert not re.search(r"<script(?![^>]* src=)|<style| style=| on[a-z]+=", text), address
            for page, anchor in re.findall(r'<a [^>]*href="([^"#]*)#([^"]+)"', text):
                assert f'id="{anchor}"' in pages[page or address].text


def test_reading_stores_nothing(game):
    before, crawler = everything_stored(), Client()
    crawl(crawler)
    for _, address in routes(game):
        crawler.get(address)
    assert everything_stored() == before


def full_disk(execute, sql, *details):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *details)


def test_with_a_full_disk_every_page_can_still_be_read(client, game):
    Game.objects.update(finished=timezone.now())
    with connection.execute_wrapper(full_disk):
        pages = crawl(client) | {address: client.get(address) for _, address in routes(game)}
    assert [address for address, page in pages.items() if page.status_code >= 500] == []
    assert "Reading your latest games" not in pages["/games/"].text
    assert len(pages["/games/download/"].json()["games"]) == 1
    client.get("/games/")
    assert Game.objects.get().is_credited


def test_with_a_full_disk_the_shelves_still_give_a_booklet_and_games_to_play_offline(client, game):
    order = Order(
        "name", {"paper": "A4", "per_page": 4, "answers": True, "title": ""}, FIRST_CHOICE, 3, False
    )
    with connection.execute_wrapper(full_disk):
        ready = client.get(reverse("print_progress", args=[seal(order)]), follow=True)
        assert ready.status_code == client.post("/offline/", {"protocol": 3}).status_code == 200
        assert client.get(ready.context["file"])["Content-Type"] == "application/pdf"


def test_with_a_full_disk_no_code_is_printed_for_a_puzzle_that_would_be_pruned(client, game):
    StoredPuzzle.objects.filter(pk=game.puzzle_id).update(in_stock=False)
    with connection.execute_wrapper(full_disk):
        assert client.post(f"/print/?p={game.puzzle.link}", {"paper": "A4", "per_page": 1}).status_code == 503


@pytest.mark.parametrize("cookie", [None, "guess", "own game", "digest"])
def test_a_stranger_finds_no_way_into_another_players_game(game, cookie):
    stranger = Client()
    if cookie == "own game":
        stranger.post("/play/", FIRST_CHOICE)
    elif cookie:
        stranger.cookies[identity.COOKIE] = game.player.devices.get().digest if cookie == "digest" else cookie
    before = Game.objects.filter(pk=game.pk).values().get()
    sender = Sender("s")
    fields = sender.fields([sender.move("fill")], copy=json.dumps({"ticket": ticket_for(game)}))
    fields |= {"look": json.dumps({"since": 0}), "do": "invite"}
    # The pages of an unbegun game and of a bench are the asker's own, whatever key they are given.
    for name, address in (
        route for route in routes(game) if not route[0].startswith(("unbegun_game", "bench"))
    ):
        for response in stranger.get(address), stranger.post(address, fields):
            assert game.key not in str(response.content) + response.get("Location", ""), name
            assert response.status_code in (
                (404, 405) if game.key in address else (200, 204, 302, 400, 404, 405)
            ), name
    assert Game.objects.filter(pk=game.pk).values().get() == before
    assert stranger.get("/admin/game/storedpuzzle/").status_code == 302


def test_every_post_needs_a_csrf_token(client, game):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = client.cookies
    assert {forger.post(address).status_code for _, address in routes(game)} == {403}


def test_the_models_need_no_new_migration(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_error_pages_look_like_the_site(client, db, monkeypatch, settings, caplog):
    monkeypatch.setattr(identity, "player_of", lambda request: 1 / 0)
    client.raise_request_exception = False
    settings.ALLOWED_HOSTS = ["testserver"]
    responses = [
        client.get("/guide/", headers={"Host": "elsewhere"}),
        Client(enforce_csrf_checks=True).post("/play/"),
        client.get("/nowhere/"),
        client.get("/key/sign-out/"),
        client.post("/solver/solve/", {"text": "x" * 2_000_000}),
        client.get("/games/"),
    ]
    assert [response.status_code for response in responses] == [400, 403, 404, 405, 413, 500]
    assert all('class="masthead"' in response.text for response in responses)
    assert "ZeroDivisionError" in caplog.text
    assert client.get("/nowhere/", headers=HTMX).text.startswith("There is nothing")


def test_the_health_check_and_the_pages_tell_when_the_database_is_away(client, db, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError("gone")

    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(Usage.objects, "bulk_create", fail)
    monkeypatch.setattr(Player.objects, "create", fail)
    assert client.get("/healthz").status_code == 503
    response = client.post("/play/", FIRST_CHOICE)
    assert (response.status_code, "can’t reach our database" in response.text) == (503, True)


def test_a_compressed_static_file_is_not_sent_again(client):
    gzip = {"Accept-Encoding": "gzip"}
    first = client.get(static("css/site.css"), headers=gzip)
    assert first["Content-Encoding"] == "gzip"
    assert (
        client.get(static("css/site.css"), headers=gzip | {"If-None-Match": first["ETag"]}).status_code == 304
    )


def test_the_health_check_tells_when_the_disk_is_full(client, db, monkeypatch):
    monkeypatch.setattr(database, "LEAST_FREE_BYTES", 2**62)
    assert client.get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)
