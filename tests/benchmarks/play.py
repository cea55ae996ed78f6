"""Server time for a move and a hint, and the weight of the play page."""

import re
import tempfile
from gzip import decompress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from solver.generator.shelves import SHELVES
from tests import chromium
from tests.benchmarks.report import figure, heading, p95
from tests.benchmarks.site import TimedPlayer, scratch_site
from tests.servers import Server, Visitor

SAMPLES = 200


def time_moves():
    heading("Play: a move on 10×10, server time")
    veteran, novice = TimedPlayer(), TimedPlayer()
    veteran.new_game()
    for _ in range(2000 - SAMPLES // 2):
        veteran.move()
    early, late = [], []
    for sample in range(SAMPLES):
        if sample % 10 == 0:
            novice.new_game()
            for _ in range(5):
                novice.move()
        early.append(novice.move())
        late.append(veteran.move())
    figure("around move 10: median", median(early), "ms", 8)
    figure("around move 2,000: median", median(late), "ms", 8)
    figure("ratio", median(late) / median(early), "×", 1.1)


def time_hints():
    from game.stock.forms import choice_of

    heading("Play: a hint, server time, solving one puzzle of every shelf by hints")
    player, times = TimedPlayer(), {}
    for shelf in SHELVES:
        player.new_game(choice_of(shelf))
        for _ in player.free:
            elapsed = player.request(
                "post", f"{player.game.get_absolute_url()}hint/", {"stage": "why", "version": player.moves}
            )
            times.setdefault(shelf, []).append(elapsed)
            found = re.search(rb'data-at="(\d+)" data-value="(\d+)"', decompress(player.response.content))
            player.enter(*map(int, found.groups()))
    every = [elapsed for each in times.values() for elapsed in each]
    figure(f"p95 of {len(every):,} hints", p95(every), "ms", 50)
    figure("p95 on the slowest shelf", max(map(p95, times.values())), "ms", 50)
    figure("worst", max(every), "ms")


def weigh_page():
    heading("Play: a first visit to a 10×10 game, in Chromium with an empty cache")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(server)
        visitor.new_game()
        page = chromium.launch(playwright).new_page()
        page.context.add_cookies(
            [{"name": n, "value": v, "url": server.url} for n, v in visitor.cookies.items()]
        )
        session, sizes = page.context.new_cdp_session(page), []
        session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        session.send("Network.enable")
        page.goto(server.url + visitor.game, wait_until="networkidle")
        figure(f"transferred in {len(sizes)} requests, with headers", sum(sizes) / 1000, "KB", 100)


if __name__ == "__main__":
    with scratch_site():
        time_moves()
        time_hints()
    weigh_page()
