"""A bench's page, as far as the server can tell."""

import html
import json
import re
import secrets

WISHES = {"givens": "half-turn", "difficulty": "medium", "biggest_room": "6"}
HTMX = {"HX-Request": "true"}


def drawing_of(puzzle):
    givens = {square: number for square, number in enumerate(puzzle.givens) if number}
    return {"width": puzzle.width, "height": puzzle.height, "rooms": puzzle.rooms, "givens": givens}


def attribute_in(text, name):
    found = re.search(f'data-{name}="([^"]*)"', text)
    return found and html.unescape(found[1])


def attribute(response, name):
    return attribute_in(response.text, name)


class Bench:
    def __init__(self, client, address="/set/"):
        page = client.get(address)
        self.client, self.key, self.base = client, attribute(page, "key"), attribute(page, "stamp")
        self.page, self.count = secrets.token_hex(8), 0
        self.drawing = json.loads(attribute(page, "drawing"))

    def draw(self, **parts):
        self.drawing, self.count = self.drawing | parts, self.count + 1
        stamp = f"{self.page}:{self.count}"
        self.last_save = (
            f"/set/{self.key}/save/",
            {"drawing": self.json, "stamp": stamp, "base": self.base, "press": self.page},
        )
        reply = self.client.post(*self.last_save, headers=HTMX)
        if reply.status_code == 200:
            self.key, self.base = reply.text, stamp
        return reply

    @property
    def json(self):
        return json.dumps(self.drawing)

    def look(self):
        return self._post("look")

    def finish(self, **wishes):
        """The reply that ends the search."""
        reply = self._post("finish", **WISHES | wishes, underway="")
        while underway := attribute(reply, "underway"):
            reply = self._post("finish", **WISHES | wishes, underway=underway)
        return reply

    def try_out(self):
        return self.client.post("/set/try/", {"drawing": self.json, "press": secrets.token_hex(8)})

    def publish(self, title="Heart", author="", line=""):
        return self._post("publish", title=title, author=author, line=line, press=self.page)

    def _post(self, endpoint, **values):
        return self.client.post(f"/set/{endpoint}/", {"drawing": self.json, **values}, headers=HTMX)
