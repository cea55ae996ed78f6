"""Puzzles on a page, and a phone's photo of it. Nothing here is shared with what the networks trained on."""

from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.engine import solve
from solver.engine.puzzle import HOLE

FONTS = Path(__file__).resolve().parents[1] / "static" / "fonts"
HEIC = Path(__file__).with_name("puzzle.heic")
"""From `draw`. Our library reads HEIC, but can't write it."""


def own_typeface(weight=600):
    def at_size(size):
        font = ImageFont.truetype(FONTS / "figtree.woff2", size)
        font.set_variation_by_axes([weight])
        return font

    return at_size


def draw(puzzle, entries=(), *, side=48, typeface=None, paper="white", ink="black", pen="#1560d0", **look):
    """With a square of margin. `look` may give `wall`, `line` and `size` in squares, and `line_ink`."""
    page = Image.new("RGB", ((puzzle.width + 2) * side, (puzzle.height + 2) * side), paper)
    canvas = ImageDraw.Draw(page)
    font = (typeface or own_typeface())(round(side * look.get("size", 0.62)))

    def room(x, y):
        is_inside = 0 <= x < puzzle.width and 0 <= y < puzzle.height
        return puzzle.room_of[y * puzzle.width + x] if is_inside else None

    def rule(x, y, across, down, width, colour):
        thick = max(1, round(width * side))
        left, top = ((at + 1) * side - thick // 2 for at in (x, y))
        canvas.rectangle((left, top, left + across * side + thick - 1, top + down * side + thick - 1), colour)

    for square, given in enumerate(puzzle.givens):
        y, x = divmod(square, puzzle.width)
        if room(x, y) == HOLE:
            rule(x, y, 1, 1, 0, "grey")
        elif number := given or (entries and entries[square]):
            canvas.text(((x + 1.5) * side, (y + 1.5) * side), str(number), ink if given else pen, font, "mm")
    edges = [(x, y, 1, 0) for x in range(puzzle.width) for y in range(puzzle.height + 1)]
    edges += [(x, y, 0, 1) for x in range(puzzle.width + 1) for y in range(puzzle.height)]
    for edge in edges:
        rule(*edge, look.get("line", 0.02), look.get("line_ink", "#999"))
    for x, y, across, down in edges:
        if room(x, y) != room(x - down, y - across):
            rule(x, y, across, down, look.get("wall", 0.085), ink)
    return page


def half_solved(puzzle):
    answer = solve(puzzle).solution
    return tuple(answer[at] if at % 2 and not given else 0 for at, given in enumerate(puzzle.givens))


def side_by_side(left, right):
    page = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), "white")
    page.paste(left)
    page.paste(right, (left.width, 0))
    return page


def book_page(puzzle, typeface, random):
    grey = random.randint(0, 150)
    line = random.uniform(0.015, 0.03)
    look = {"line": line, "wall": line * random.uniform(2.5, 4.5), "line_ink": (grey,) * 3}
    paper = tuple(random.randint(235, 255) - dim for dim in (0, 3, 14))
    side = 1300 // (max(puzzle.width, puzzle.height) + 2)
    grid = draw(puzzle, side=side, typeface=typeface, paper=paper, size=random.uniform(0.5, 0.85), **look)
    page = Image.new("RGB", (grid.width + 160, grid.height + 520), paper)
    page.paste(grid, (80, 200))
    canvas = ImageDraw.Draw(page)
    canvas.text((80 + side, 110), f"Ripple Effect {random.randint(1, 99)}", "black", typeface(72))
    words = "A room of n squares holds 1 to n.\nEqual numbers keep their distance."
    canvas.text((80 + side, grid.height + 230), words, "black", typeface(44), spacing=18)
    return page


def photograph(page, random, size=(1500, 2000)):
    """By a pinhole camera, held askew over a curled page on a table, with a shadow across it."""
    width, height = size
    turn = np.radians([random.uniform(-22, 22), random.uniform(-22, 22), random.gauss(0, 9)])
    rotation = cv2.Rodrigues(turn)[0]
    distance = 1.4 * max(page.width * height / width, page.height) * random.uniform(0.95, 1.35)
    down, across = np.mgrid[0:1:80j, 0:1:60j]
    rays = np.dstack([(across - 0.5) * width / height, down - 0.5, np.full_like(down, 1.4)]) @ rotation
    eye = np.array([0, 0, -distance]) @ rotation
    curl, lift = random.uniform(0, 0.12) * page.width, 0
    for _ in range(6):  # Where each ray meets the page, which dips towards the spine.
        points = eye + rays * ((lift - eye[2]) / rays[..., 2])[..., None]
        lift = curl * np.exp(-4 * (points[..., 0] / page.width + 0.5).clip(0, 1))
    where = (points[..., :2] + np.array(page.size) / 2).astype(np.float32)
    table = [random.randint(40, 200) for _ in "rgb"]
    where = cv2.resize(where, size, interpolation=cv2.INTER_LINEAR)
    seen = cv2.remap(cv2.GaussianBlur(np.asarray(page), (0, 0), 0.6), where, None, 1, borderValue=table)

    angle = random.uniform(0, 2 * np.pi)
    along = (across - random.random()) * np.cos(angle) + (down - random.random()) * np.sin(angle)
    shadow = 1 - random.uniform(0, 0.55) / (1 + np.exp(-along * random.uniform(5, 60)))
    light = shadow * (1 - 0.5 * ((across - 0.5) ** 2 + (down - 0.5) ** 2)) * random.uniform(0.6, 0.95)
    lit = (seen + np.float32(20)) * cv2.resize(light.astype(np.float32), size)[..., None]
    lit = cv2.GaussianBlur(lit, (0, 0), random.uniform(0.6, 2.2) * width / 1500)
    grain = np.random.default_rng(random.getrandbits(32)).standard_normal((height, width, 1), np.float32)
    return Image.fromarray((lit + grain * random.uniform(2, 7)).clip(0, 255).astype(np.uint8))


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
