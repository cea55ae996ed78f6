import pytest
from django.template.loader import render_to_string

from game.http import reaches_other_devices

LOCAL = "127.0.0.1:8000 127.8.9.1 LOCALHOST:80 localhost. a.localhost 0.0.0.0 [::1]:8000 [::] [::ffff:7f00:1]"
SHARED = "192.168.1.20:8000 ripple.example teacher.local:8000 localhost.example 127.example [fd00::2]:8000"


@pytest.mark.parametrize("host", [*LOCAL.split(), *SHARED.split()])
def test_a_visitor_is_told_when_no_other_device_can_use_their_address(rf, host):
    request = rf.get("/", headers={"Host": host})
    is_told = "only on this computer" in render_to_string("local_address.html", request=request)
    assert (reaches_other_devices(request), is_told) == (host in SHARED.split(), host in LOCAL.split())


@pytest.mark.parametrize("host", ["localhost", "ripple.example"])
def test_a_share_link_says_so_too(client, tab, host):
    headers = {"Host": host, "HX-Request": "true"}
    shared = client.post("/play/share/", {"text": tab.game.puzzle.link}, headers=headers)
    for page in shared, client.get(tab.address, headers=headers):
        is_promised = "This link gives" in page.text
        assert ("only on this computer" in page.text, is_promised) == (
            host == "localhost",
            host != "localhost",
        )
