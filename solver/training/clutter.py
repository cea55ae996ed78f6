"""What lies around a grid, and is not one: text, bars, buttons, tables, codes, pictures and table tops."""

from pathlib import Path
from random import Random

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array
from solver.training.glyphs import Typefaces, rounded, sized, stamp, typeset
from solver.training.looks import Look, colour, legible, mix

_WORDS = "Each room holds numbers from 1 to its size, DAILY PUZZLE 2048 Medium Undo Hint 12:37 by the of and"


def scatter(random: Random, typefaces: Typefaces, page: Array, side: int, look: Look, count: int) -> None:
    for _ in range(count):
        x, y = (random.randrange(-2 * side, length - side) for length in page.shape[1::-1])
        part = page[
            max(0, y) : y + random.randint(3, 10) * side, max(0, x) : x + random.randint(3, 10) * side
        ]
        if random.random() < 0.3:
            part[:] = colour(random, 0, 1, 0.7)
        ink = look.ink if random.random() < 0.7 else colour(random, 0, 1)
        draw = random.choice(
            [_text, _text, _text, _buttons, _buttons, _table, _table, _code, _shapes, _texture]
        )
        draw(random, typefaces.printed(random), part, side, ink)


def add_bars(random: Random, face: Path, page: Array, side: int, box: Array, look: Look) -> None:
    """An app's title, tools and keys, hard against the top and the bottom of its grid."""
    left, right = (box[0], box[2]) if random.random() < 0.6 else (0, page.shape[1])
    for way, edge in (-1, box[1]), (1, box[3]):
        edge += way * round(side * random.choice([0.02, 0.02, 0.1, random.uniform(0.1, 0.5)]))
        for _ in range(random.randint(0, 3)):
            tall = round(side * random.uniform(0.5, 1.3))
            top, bottom = sorted((edge, edge + way * tall))
            bar, edge = page[max(0, top) : max(0, bottom), left:right], edge + way * tall
            if len(bar) < tall:
                break
            bar[:] = shade = random.choice([look.page, look.paper, look.paper, colour(random, 0, 1, 0.6)])
            ink, size = legible(look.ink, shade), tall * random.uniform(0.25, 0.6)
            if random.random() < 0.3:
                _keys(random, face, bar, random.choice([side, tall]), ink)
                continue
            count = random.randint(1, 4)
            for place in range(count):
                words = " ".join(random.sample(_WORDS.split(), max(1, 3 - count)))
                line = sized(
                    np.hstack(
                        [np.pad(sized(typeset(face, word), 24), ((0, 0), (0, 9))) for word in words.split()]
                    ),
                    size,
                )
                stamp(bar, line, bar.shape[1] * (place + random.uniform(0.3, 0.7)) / count, tall / 2, ink)
            if random.random() < 0.3:
                bar[[0, -1]] = look.line


def label_lines(random: Random, face: Path, page: Array, side: int, box: Array, ink: Array) -> None:
    """Letters above a grid and numbers beside it. `box` is its left, top, right and bottom."""
    size, gap = side * random.uniform(0.2, 0.5), side * random.uniform(0.3, 0.6)
    for count, x in enumerate(range(box[0] + side // 2, box[2], side)):
        stamp(page, sized(typeset(face, chr(65 + count)), size), x, box[1] - gap, ink)
    for count, y in enumerate(range(box[1] + side // 2, box[3], side), 1):
        stamp(page, sized(typeset(face, str(count)), size), box[0] - gap, y, ink)


def _text(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    size = side * random.choice([0.2, 0.3, 0.4, 0.6, 1])
    for y in np.arange(size, len(part), size * random.uniform(1.3, 2)).tolist():
        words = [
            np.pad(sized(typeset(face, word), 24), ((0, 0), (0, 9)))
            for word in random.sample(_WORDS.split(), 12)
        ]
        line = sized(np.hstack(words), size)[:, : part.shape[1]]
        stamp(part, line, line.shape[1] / 2, y, ink)


def _buttons(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    step = side * random.uniform(0.7, 1.9)
    _keys(random, face, part[: round(step * random.randint(1, 4))], step, ink)


def _keys(random: Random, face: Path, part: Array, step: float, ink: Array) -> None:
    key, stretch = rounded(random.choice([2, 6, 12, 20, 38])), random.choice([1, 1, random.uniform(0.8, 1.6)])
    if random.random() < 0.4:
        key = key - cv2.erode(key, np.ones((random.choice([3, 5]),) * 2), borderValue=0)
    key = sized(key, step * random.uniform(0.75, 0.94), stretch) * random.choice([0, 1, 1, 1, 1])
    shade = mix(part[0, 0].astype(np.float32), ink, random.uniform(0.1, 0.6))
    places = np.ndindex(
        round(len(part) / step), min(random.choice([3, 3, 4, 5, 9]), int(part.shape[1] / step / stretch))
    )
    for number, (row, column) in enumerate(places, 1):
        x, y = (column + 0.5) * step * stretch, (row + 0.5) * step
        stamp(part, key, x, y, shade)
        label = str(number) if number < 10 else random.choice(_WORDS.split())
        stamp(part, sized(typeset(face, label), 0.4 * step, 1, 0.7 * step), x, y, ink)


def _table(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    tall = round(side * random.uniform(0.4, 1.2))
    wide, size = round(tall * random.uniform(1.7, 4)), tall * random.uniform(0.35, 0.55)
    for row, column in np.ndindex(len(part) // tall, part.shape[1] // wide):
        x, y = column * wide, row * tall
        cv2.rectangle(part, (x, y), (x + wide, y + tall), ink.tolist(), 1 if row and column else 2)
        text = random.choice(["0.25", "17.40", "3.96", "128", "5"] if row and column else _WORDS.split())
        stamp(part, sized(typeset(face, text), size, 1, 0.9 * wide), x + wide / 2, y + tall / 2, ink)


def _code(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    dots = np.random.default_rng(random.getrandbits(32)).integers(
        0, 2, (random.randint(15, 45),) * 2, np.uint8
    )
    size = min(part.shape[:2])
    part[:size, :size][cv2.resize(dots, (size, size), interpolation=cv2.INTER_NEAREST) > 0] = ink


def _shapes(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    for _ in range(random.randint(2, 12)):
        start, end = ([random.randrange(length) for length in part.shape[1::-1]] for _ in range(2))
        shade, thickness = colour(random, 0, 1).tolist(), random.randint(1, side // 5)
        if random.random() < 0.3:
            cv2.circle(part, start, random.randint(2, side), shade, random.choice([-1, thickness]))
        else:
            random.choice([cv2.line, cv2.rectangle])(part, start, end, shade, thickness)


def _texture(random: Random, face: Path, part: Array, side: int, ink: Array) -> None:
    grain = np.random.default_rng(random.getrandbits(32)).random(
        (random.randint(3, 90), random.randint(3, 90)), np.float32
    )
    grain = cv2.resize(grain, part.shape[1::-1], interpolation=cv2.INTER_CUBIC).clip(0, 1)
    stamp(part, grain * random.uniform(0.2, 0.9), part.shape[1] / 2, len(part) / 2, ink)
