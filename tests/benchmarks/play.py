"""Server time for a move and a hint, and the weight of the play page."""

import gc
import html
import json
import re
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from solver.generator.shelves import SHELVES, Shelf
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
        gc.freeze()  # Django's test client keeps a little of each request, and sweeping that takes long.
        player.new_game(choice_of(shelf))
        entered = 0
        while entered < len(player.free):
            times.setdefault(shelf, []).append(player.send([], "hint", stage="why"))
            button = re.search('data-do="apply"[^>]*>', player.text)[0]
            apply = {name: html.unescape(value) for name, value in re.findall(r'data-(\w+)="(.*?)"', button)}
            if "notes" in apply:
                player.play(do="mend-notes", marks=json.loads(apply["notes"]))
            else:
                player.enter(int(apply["at"]), int(apply["value"]))
                entered += 1
    every = [elapsed for each in times.values() for elapsed in each]
    figure(f"p95 of {len(every):,} hints", p95(every), "ms", 50)
    figure("p95 on the slowest shelf", max(map(p95, times.values())), "ms", 50)
    figure("worst", max(every), "ms")


def time_sweeps():
    from django.db import connection

    from solver.engine.techniques import Difficulty
    from solver.formats import to_link
    from solver.generator import generate

    heading("Play: a wrong number, then 1,000 moves that each change most of a 45×30")
    player = TimedPlayer()
    puzzle = generate(Shelf(45, 30, 7, Difficulty.MEDIUM), 0).puzzle
    player.new_game({"text": to_link(puzzle)}, "/play/import/")
    wrong = next(square for square in player.free if player.game.puzzle.answer[square] > 1)
    player.enter(wrong, 1)
    times = [player.play(do=do) for do in ["checkpoint", *["fill-blanks", "return"] * 500]]
    figure("a move: median", median(times), "ms")
    figure("Check, which looks for Rewind through the whole history", player.send([], "check"), "ms")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(length(CAST(squares AS text))) FROM game_change WHERE game_id = %s", [player.game.pk]
        )
        figure("the game's history", cursor.fetchone()[0] / 1e6, "MB")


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
        # With its timers stopped, the page never starts to fill its cache.
        page.add_init_script("window.setTimeout = () => 0")
        page.goto(server.url + visitor.game, wait_until="networkidle")
        figure(f"transferred in {len(sizes)} requests, with headers", sum(sizes) / 1000, "KB", 120)


if __name__ == "__main__":
    with scratch_site():
        time_moves()
        time_hints()
        time_sweeps()
    weigh_page()
