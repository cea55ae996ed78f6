"""Which language is served, and what stays the same in all."""

import html
import re

import pytest
from django.core.management import call_command
from django.utils import translation

from game.guide.diagrams import EXAMPLE
from game.guide.lessons import LESSONS
from solver.formats import to_link
from solver.language import listed, sentences
from solver.workers import jobs
from tests.game.tabs import Tab


def language_of(response):
    assert response["Content-Language"] == re.search('<html lang="(.*?)"', response.text)[1].lower()
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "en-gb"),
        ("en-US,de;q=0.8", "en-gb"),
        ("de-CH", "de"),
        ("fr,ja-JP;q=0.7,en;q=0.5", "ja"),
        ("zh-TW", "en-gb"),
        (";;q=x,../", "en-gb"),
    ],
)
def test_the_browser_chooses(client, accepted, language):
    for address in "/guide/", "/nowhere/":
        response = client.get(address, headers={"Accept-Language": accepted})
        assert language_of(response) == language
        assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_the_switch_overrides_the_browser_and_an_address_or_an_open_page_overrides_both(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    back = {"Referer": "http://testserver/solver/?lang=de&p=a%2Fb"}
    switched = client.post("/language/", {"language": "ja"}, headers=back)
    assert switched.url == "http://testserver/solver/?p=a%2Fb"
    assert switched.cookies["ripple_language"]["max-age"] > 300 * 86400
    assert language_of(client.get("/guide/?lang=en")) == "en-gb"
    assert language_of(client.get("/guide/", headers={"Ripple-Language": "en-GB"})) == "en-gb"
    assert language_of(client.get("/guide/?lang=xx")) == language_of(client.get("/guide/")) == "ja"


def test_the_switch_leads_nowhere_else_and_obeys_nobody_else(client):
    assert client.post("/language/", {"language": "xx"}).status_code == 400
    assert (
        client.post("/language/", {"language": "de"}, headers={"Sec-Fetch-Site": "cross-site"}).status_code
        == 403
    )
    assert "ripple_language" not in client.cookies
    for referer in "https://example.org/", "guide", "":
        assert client.post("/language/", {"language": "de"}, headers={"Referer": referer}).url == "/"


def test_a_file_that_is_kept_has_its_language_in_its_address(client, db):
    game = client.post("/play/import/", {"text": to_link(EXAMPLE)}).url
    page = client.get(game, headers={"Accept-Language": "de"}).text
    addresses = re.findall(r'"(/(?:words\.js|manifest|puzzle/\w+/path)[^"]*)"', page)
    client.cookies["ripple_language"] = "ja"
    for address, word in zip(addresses, ["Tagesr", "Kopiert", "Gebiet"], strict=True):
        response = client.get(html.unescape(address))
        assert word in response.text and "max-age" in response["Cache-Control"]
        assert "Cookie" not in response["Vary"]


def test_search_engines_find_every_lesson_in_every_language(client):
    sitemap = re.search("Sitemap: (.*)", client.get("/robots.txt").text)[1]
    addresses = re.findall("<loc>(.*?)</loc>", client.get(sitemap).text)
    assert len(addresses) == 3 * (1 + len(LESSONS))
    for address in addresses[:6]:
        response, (page, tag) = client.get(address), address.split("?lang=")
        assert language_of(response).startswith(tag)
        assert f'rel="canonical" href="{address}"' in response.text
        alternates = dict(re.findall('hreflang="(.*?)" href="(.*?)"', response.text))
        assert alternates == {"x-default": page} | {
            each: f"{page}?lang={each}" for each in ("en", "de", "ja")
        }
        assert f'href="/guide/single-square/?lang={tag}"' in response.text


def test_the_worker_speaks_each_language_and_no_result_is_kept_for_another(client, db, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_TRY", 0)
    for language, words in (
        ("ja", "1マスだけの部屋"),
        ("de", "Gebiet aus einem Feld"),
        ("en", "room of one square"),
    ):
        assert words in client.post(f"/solver/solve/?lang={language}", {"text": to_link(EXAMPLE)}).text


def test_what_is_stored_and_what_programs_read_is_the_same_in_every_language(client, db, capsys):
    client.cookies["ripple_language"] = "ja"
    Tab(client, client.post("/play/import/", {"text": to_link(EXAMPLE)}).url).post(endpoint="hint")
    download = client.get("/games/download/").json()
    assert download == client.get("/games/download/?lang=en").json()
    assert download["games"][0]["hints"] == {"one-square room": 1}
    call_command("solve", "--json", "--steps", to_link(EXAMPLE))
    assert "it is a room of one square" in capsys.readouterr().out
    assert "Log in" in client.get("/admin/login/").text


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-gb", ["1 and 2", "1, 2 and 3", "1, 2 or 3", "1 or 2", "A. B."]),
        ("de", ["1 und 2", "1, 2 und 3", "1, 2 oder 3", "1 oder 2", "A. B."]),
        ("ja", ["1と2", "1、2、3", "1、2、3のどれか", "1や2", "A.B."]),
    ],
)
def test_lists(language, expected):
    with translation.override(language):
        lists = [listed("12"), listed("123"), listed("123", "or"), listed("12", "nor")]
        assert [*lists, sentences("A.", None, "B.")] == expected
