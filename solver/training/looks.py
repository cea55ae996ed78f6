"""The colours and lines of a book, a newspaper or an app."""

import colorsys
from dataclasses import dataclass
from random import Random

import numpy as np

from solver.formats.pictures.arrays import Array


@dataclass(frozen=True)
class Look:
    """The style of one drawn grid. Widths are in squares."""

    is_screen: bool
    page: Array
    paper: Array
    ink: Array
    pen: Array
    wall: Array
    line: Array
    wall_width: float
    line_width: float
    border_width: float
    dashes: int
    room_colours: list[Array]


def colour(random: Random, darkest: float, lightest: float, saturation: float = 1) -> Array:
    shade = colorsys.hls_to_rgb(
        random.random(), random.uniform(darkest, lightest), random.uniform(0, saturation)
    )
    return 255 * np.array(shade, np.float32)


def mix(first: Array, second: Array, share: float) -> Array:
    mixed: Array = first + (second - first) * share
    return mixed


def make_look(random: Random, *, is_screen: bool, is_sudoku: bool) -> Look:
    is_dark = is_screen and random.random() < 0.35
    if is_dark:
        paper, ink = colour(random, 0, 0.27, 0.5), colour(random, 0.65, 1, 0.6)
        pen = colour(random, 0.5, 0.85)
    else:
        paper = colour(random, 0.72 if random.random() < 0.3 else 0.93, 1, 0.8)
        ink = colour(random, 0, 0.4) if random.random() < 0.25 else colour(random, 0, 0.2, 0.2)
        pen = colour(random, 0.1, 0.5, random.choice([0.1, 1] if is_screen else [0.1, 0.1, 1]))
    wall = mix(ink, paper, random.choice([0, 0, 0, random.uniform(0, 0.5)]))
    if random.random() < 0.15:
        wall = colour(random, 0.5, 0.9) if is_dark else colour(random, 0, 0.45)

    line_width = random.uniform(0.012, 0.05)
    line = mix(wall, paper, random.choice([0, random.uniform(0, 0.6), random.uniform(0.5, 0.88)]))
    is_faint = np.abs(line - wall).mean() > 0.5 * np.abs(paper - wall).mean()
    least = 1 if is_faint else 1.4 if is_sudoku else 1.6
    wall_width = min(0.17, max(0.03, line_width * least * random.choice([1, 1.2, 1.5, 2, 2.5, 3.2])))
    if not is_faint:
        wall_width = max(wall_width, line_width + 0.018)
    border_width = wall_width * random.choice([1, 1, 1, 1, 1.3, 1.7, 0.5, 0 if is_screen else 1])
    if random.random() < (0.12 if is_screen else 0.02):
        line_width = 0

    shades = (0.1, 0.35) if is_dark else (0.62, 0.93)
    room_colours = [colour(random, *shades) for _ in range(random.randint(4, 9))]
    style = random.random()
    if style < 0.03:  # Only colour tells the rooms apart.
        room_colours = [colour(random, *shades) for _ in range(40)]
        wall, wall_width = line, max(line_width, 0.012)
    elif style < 0.07 and is_screen:  # Tiles, with the page showing between them.
        wall, wall_width = paper, random.uniform(0.07, 0.2)
        room_colours = [mix(paper, ink, random.uniform(0.12, 0.3))] if style < 0.05 else room_colours
        line, line_width = mix(paper, room_colours[0], random.choice([0, 0.5, 1.6])).clip(0, 255), 0.02
    elif style < 0.13 and is_dark:  # Black walls on dark grey.
        paper, wall = colour(random, 0.15, 0.35, 0.2), colour(random, 0, 0.04)
        line, room_colours = mix(paper, random.choice([wall, ink]), random.uniform(0.15, 0.4)), []
    elif style > 0.92:
        room_colours = [
            paper,
            mix(paper, random.choice([ink, colour(random, 0.3, 0.6)]), random.uniform(0.1, 0.3)),
        ]
    elif style > 0.2:
        room_colours = []
    page = paper if random.random() < 0.6 else mix(paper, colour(random, 0, 1), random.random())
    dashes = random.choice([3, 4, 5, 6, 8, 12]) if random.random() < 0.2 else 0
    return Look(
        is_screen,
        page,
        paper,
        ink,
        pen,
        wall,
        line,
        wall_width,
        line_width,
        border_width,
        dashes,
        room_colours,
    )
