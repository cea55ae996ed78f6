"""Screenshots, in Chromium, of apps that we made up. They share no code or typeface with the training."""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from solver.engine import solve
from solver.engine.puzzle import HOLE, neighbours
from tests import chromium, photos

TO_TUNE_ON = "classic night pastel sweets bare console islands newsprint flush wood cages atlas"
TO_REPORT_ON = "material solar patchwork dusk blueprint zen coins neon applet reader cards slate"
"""The apps of screenshots.css."""
FAMILIES = {
    "font_source_sans_pro": "SourceSansPro",
    "font_source_serif_pro": "SourceSerifPro",
    "font_hanken_grotesk": "HankenGrotesk",
}
"""Typefaces that the networks have not seen, by their packages."""
_SCREENS = [(360, 740, 2), (390, 844, 3), (412, 915, 2), (768, 1024, 1), (1280, 800, 1)]
_GAMES = [(0, 0), (0, 0), (0.1, 0), (0.3, 0), (0.3, 0.4), (0.6, 0.3), (0.1, 1), (0, 1), (0.9, 0), (1, 0)]
"""The share of the empty squares that is filled, and the share of the rest that has notes."""


def screenshots(apps, puzzles):
    """For each of these apps and each stage of a game: its name, a picture, the puzzle and the entries."""
    style = _typefaces() + Path(__file__).with_suffix(".css").read_text()
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for turn, (width, height, density) in enumerate(_SCREENS):
            page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=density)
            page.set_content(f"<!doctype html><style>{style}</style>")
            page.evaluate("Promise.all([...document.fonts].map((face) => face.load()))")
            for place, app in enumerate(apps.split()):
                for stage in (turn + place) % 5, (turn + place) % 5 + 5:
                    random = Random(f"{app} {stage}")
                    puzzle = random.choice(puzzles)
                    room = min(width - random.choice([0, 16, 32]), 0.65 * height)
                    side = int(room / max(puzzle.width, puzzle.height))
                    body, entries = _app(app, puzzle, side, *_GAMES[stage], random)
                    page.evaluate("(body) => { document.body.outerHTML = body }", body)
                    sent_on = {"type": "jpeg", "quality": 75} if random.random() < 0.3 else {}
                    yield f"{app}-{stage}", page.screenshot(**sent_on), puzzle, entries
            page.close()
        browser.close()


def _typefaces():
    faces = [(name, "100 900", photos.FONTS / f"{name.lower()}.woff2") for name in ("Figtree", "Fraunces")]
    for package, name in FAMILIES.items():
        stem = files(package) / "files" / name
        faces += [(name, 400, Path(f"{stem}-Regular.otf")), (name, 700, Path(f"{stem}-Bold.otf"))]
    return "".join(
        f"@font-face {{ font-family: '{name}'; font-weight: {weight};"
        f"src: url(data:;base64,{b64encode(file.read_bytes()).decode()}) }}"
        for name, weight, file in faces
    )


def _app(app, puzzle, side, filled, noted, random):
    answer, width = solve(puzzle).solution, puzzle.width
    entries = [
        n * (not given and random.random() < filled) for n, given in zip(answer, puzzle.givens, strict=True)
    ]
    numbers = [given or entry for given, entry in zip(puzzle.givens, entries, strict=True)]
    selected = random.choice(puzzle.squares) if random.random() < 0.75 else None
    colours, squares = _colours(puzzle, random), []
    for at, room in enumerate(puzzle.room_of):
        beside = {"t": at - width, "r": at + 1, "b": at + width, "l": at - 1}
        around = set(neighbours(at, width, puzzle.height))
        kinds = {way: other not in around or puzzle.room_of[other] != room for way, other in beside.items()}
        kinds |= {"hole": room == HOLE, "given": puzzle.givens[at], "mine": entries[at]}
        if selected is not None and room != HOLE:
            kinds["peer"] = at % width == selected % width or at // width == selected // width
            kinds |= {"same": numbers[at] and numbers[at] == numbers[selected], "selected": at == selected}
        inside = f"<b>{numbers[at]}</b>" if numbers[at] else ""
        if not inside and room != HOLE and random.random() < noted:
            notes = range(1, min(9, len(puzzle.rooms[room])) + 1)
            marks = "".join(
                f"<span>{note if noted == 1 or random.random() < 0.6 else ''}</span>" for note in notes
            )
            inside = f"<span class=notes>{marks}</span>"
        classes = " ".join(filter(kinds.get, kinds))
        squares.append(f"<div class='{classes}' style='--room: {colours[room]}'>{inside}</div>")
    keys = "".join(f"<span>{key}</span>" for key in [*range(1, puzzle.biggest_room + 1), "×"])
    body = f"""<body class={app} style="--columns: {width}; --side: {side}px">
        <header><span>Back</span><h1>Level {random.randint(1, 300)}</h1>
        <span>4:{random.randint(10, 59)}</span></header>
        <main><div class=board>{"".join(squares)}</div><div class=pad>{keys}</div></main>
        <nav><span>Undo</span><span>Erase</span><span>Notes</span><span>Hint</span></nav></body>"""
    return body, entries


def _colours(puzzle, random):
    """One of eight for each room, unlike those of the rooms that it touches."""
    colours = {HOLE: 0}
    for room, squares in enumerate(puzzle.rooms):
        beside = {
            puzzle.room_of[other] for at in squares for other in neighbours(at, puzzle.width, puzzle.height)
        }
        colours[room] = random.choice(sorted({*range(8)} - {colours.get(other) for other in beside}))
    return colours
