"""Using the key's pages."""

import re


def key_on(client):
    """The key that a browser shows, made if need be."""
    page = client.post("/key/", follow=True).text
    return re.search(r'id="key"[^>]*>([\w-]+)<', page)[1]


def join(client, owner):
    """Bring the owner's games to this browser."""
    assert client.post("/key/use/", {"key": key_on(owner), "join": 1}).url == "/games/"
