"""An owner and pupils, pressing what the pages offer."""

import re
import secrets

from django.test import Client

from game.models import PuzzleSet
from tests.game.solves import stock_links
from tests.game.tabs import Tab

HTMX = {"HX-Request": "true"}
LINKS = stock_links(6, "easy")[:3]


def press(**fields):
    return fields | {"press": secrets.token_hex(12)}


class Owner:
    def __init__(self, client, title="Week 1", links=LINKS, sharing="private"):
        self.client = client
        self.address = client.post("/sets/", press(title=title)).url.removesuffix("edit/")
        if links:
            self.post("links/", links="\n".join(links))
        self.post("share/", sharing=sharing)

    @property
    def set(self):
        return PuzzleSet.objects.get(key=self.address.split("/")[2])

    @property
    def links(self):
        assert [entry.number for entry in self.set.entries.all()] == list(
            range(1, self.set.entries.count() + 1)
        )
        return [entry.puzzle.link for entry in self.set.entries.all()]

    def post(self, part, **fields):
        return self.client.post(self.address + part, press(**fields), follow=True)

    def change(self, number, **fields):
        return self.client.post(
            f"{self.address}edit/{self.set.entries.get(number=number).pk}/", fields, headers=HTMX
        )

    def table(self):
        return self.client.get(f"{self.address}class/", headers=HTMX)


class Guest:
    def __init__(self, address, nickname="", client=None):
        self.address, self.client = address, client or Client()
        if nickname:
            self.join(nickname)

    def join(self, nickname):
        return self.client.post(f"{self.address}join/", press(nickname=nickname), follow=True)

    def page(self):
        return self.client.get(self.address)

    def play(self, number):
        entry = re.search(rf'id="n{number}".*?value="(\d+)"', self.page().text, re.S)[1]
        return Tab(self.client, self.client.post(f"{self.address}play/", press(entry=entry)).url)

    def go_on(self, after):
        return self.client.post(f"{self.address}play/", press(after=after)).url
