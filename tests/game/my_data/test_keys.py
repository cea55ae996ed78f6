import pytest
from django.test import Client

from game.models import Device, Key, Player
from game.players import keys
from tests.game.my_data.keys import join, key_on

OFFER = "Make my key"


def opens(client, tab):
    return client.get(tab.address).status_code == 200


def signs_in(key):
    return Client().post("/key/use/", {"key": key}).status_code == 302


def test_a_key_is_offered_from_the_first_move_until_there_is_one(tab):
    def offers():
        return [OFFER in tab.client.get(page).text for page in ("/", "/games/")]

    assert offers() == [False, False]
    tab.play("enter", [tab.free[0]], 1)
    assert offers() == [True, True]
    assert 'href="/key/"' in tab.solve().text
    key_on(tab.client)
    assert offers() == [False, False] and 'href="/key/"' not in tab.client.get(tab.address).text


@pytest.mark.parametrize(
    "typed",
    [
        lambda key: key,
        lambda key: f"  {key.lower().replace('-', ' ')}\n",
        lambda key: key.replace("-", "").replace("0", "O").replace("1", "l"),
        lambda key: key.replace("-", "–"),
        lambda key: "".join("ー" if letter == "-" else chr(ord(letter) + 0xFEE0) for letter in key),
        lambda key: f"https://ripple.example/key/use/#{key}",
    ],
    ids=["as shown", "small, with spaces", "lookalikes", "dashes", "full width", "its link"],
)
def test_a_key_brings_everything_back_however_it_is_typed(tab, monkeypatch, typed):
    monkeypatch.setattr(keys, "new_key", lambda request: "0123456789ABCDEFGHJKMNPQ")
    key = key_on(tab.client)
    tab.client.cookies.clear()
    assert tab.client.post("/key/use/", {"key": typed(key)}).url == "/games/"
    assert opens(tab.client, tab) and key_on(tab.client) == key and Player.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Type or paste"), ("AU", "never has “U”"), ("ABC", "and this has 3"), ("A" * 24, "opens nothing")],
)
def test_a_wrong_key_is_told_why_and_makes_no_player(client, db, typed, cause):
    assert cause in client.post("/key/use/", {"key": typed}).text
    assert not Player.objects.exists()


def test_only_a_digest_is_stored_and_the_key_is_in_no_cache_or_other_request(tab):
    key = key_on(tab.client).replace("-", "")
    assert key not in str(list(Key.objects.values())) and not signs_in(Key.objects.get().digest)
    cookie = tab.client.cookies[keys.COOKIE]
    assert (cookie["path"], cookie["httponly"]) == ("/key/", True)
    assert "no-store" in tab.client.get("/key/")["Cache-Control"]


@pytest.mark.parametrize(("host", "has_code"), [("ripple.example", True), ("127.0.0.1:8000", False)])
def test_there_is_a_qr_code_only_where_a_phone_could_follow_it(tab, host, has_code):
    key_on(tab.client)
    page = tab.client.get("/key/", headers={"Host": host}).text
    assert ('class="qr"' in page, "works only on this computer" in page) == (has_code, not has_code)


def test_joining_asks_first_and_keeps_the_games_and_the_keys_of_both(tab, stocked, open_tab, stranger):
    theirs = open_tab("/play/", stocked(), client=stranger)
    both = key_on(tab.client), key_on(stranger)
    assert "Join these games?" in stranger.post("/key/use/", {"key": both[0]}).text
    assert not opens(stranger, tab)
    join(stranger, tab.client)
    assert all(opens(client, each) for client in (tab.client, stranger) for each in (tab, theirs))
    assert all(map(signs_in, both))


@pytest.mark.parametrize("fields", [{}, {"sign_out_others": "on"}])
def test_a_new_key_ends_the_old_one_and_may_sign_the_other_devices_out(tab, stranger, fields):
    join(stranger, tab.client)
    old = key_on(tab.client)
    tab.client.post("/key/", {"replace": 1} | fields)
    new = key_on(tab.client)
    assert (opens(tab.client, tab), opens(stranger, tab)) == (True, not fields)
    assert old not in (page := stranger.get("/key/", follow=True).text) and new not in page
    assert (signs_in(old), signs_in(new)) == (False, True)


def test_an_offer_on_an_old_page_does_not_replace_the_key(tab):
    assert key_on(tab.client) == key_on(tab.client) and Key.objects.count() == 1


def test_a_device_signs_out_only_once_there_is_a_way_back(tab):
    assert tab.client.post("/key/sign-out/").url == "/key/" and opens(tab.client, tab)
    key = key_on(tab.client)
    tab.client.post("/key/sign-out/")
    assert (Device.objects.count(), tab.client.cookies[keys.COOKIE].value, signs_in(key)) == (0, "", True)
