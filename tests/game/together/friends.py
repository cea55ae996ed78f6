"""People in a party, pressing what the pages offer."""

import json
import re
from itertools import count

from django.test import Client

from tests.game.sets.people import HTMX, press
from tests.game.tabs import Tab

NAMES = count()


class Friend(Tab):
    def __init__(self, client, address):
        super().__init__(client, address, f"friend{next(NAMES)}")

    @classmethod
    def starting(cls, address, fields=None, client=None):
        client = client or Client()
        response = client.post(address, press(**fields or {}))
        assert response.status_code == 302, response.text
        return cls(client, response.url)

    def sheet(self, do="", **fields):
        return self.client.post(f"{self.address}together/", {"do": do} | fields, headers=HTMX).text

    def link(self, do="invite", **fields):
        found = re.search(r"/join/\w+/", self.sheet(do, **fields))
        return found and found[0]

    def invite(self, nickname="", client=None):
        return Friend.starting(self.link(), {"nickname": nickname}, client)

    def look(self, since=0, **fields):
        look = json.dumps({"since": since, "selected": None, "pointed": None} | fields)
        return self.client.post(f"{self.address}presence/", {"protocol": 3, "look": look}, headers=HTMX)

    @property
    def names(self):
        return [person["name"] for person in self.look().json().get("people", [])]

    def write(self, place, number=None, **fields):
        square = self.roomy[place]
        return self.play("enter", [square], number or self.answer[square], **fields)

    @property
    def written(self):
        return sorted(map(self.roomy.index, self.entries))

    def go_on(self):
        return Friend.starting(f"{self.address}together/next/", client=self.client)
