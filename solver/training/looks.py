"""The colours and lines of a book, a newspaper or an app."""

import colorsys
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from solver.formats.pictures.arrays import Array


@dataclass(frozen=True)
class Look:
    """The style of one drawn grid. Widths are in squares."""

    page: Array
    paper: Array
    ink: Array
    pen: Array
    wall: Array
    line: Array
    wall_width: float
    """0 where only colours or gaps show the rooms."""
    line_width: float
    border_width: float
    dashes: int
    room_colours: list[Array]
    pieces: str = ""
    """What is drawn as a piece of its own, with a gap round it: "squares", "rooms", "cages" or nothing."""
    has_bold_givens: bool = False
    has_shaded_givens: bool = False


def colour(random: Random, darkest: float, lightest: float, saturation: float = 1) -> Array:
    shade = colorsys.hls_to_rgb(
        random.random(), random.uniform(darkest, lightest), random.uniform(0, saturation)
    )
    return 255 * np.array(shade, np.float32)


def mix(first: Array, second: Array, share: float) -> Array:
    mixed: Array = first + (second - first) * share
    return mixed


def legible(ink: Array, paper: Array) -> Array:
    """The ink, or black or white where it would not show."""
    if np.abs(ink - paper).max() > 60:
        return ink
    return np.full(3, 15 if paper.mean() > 128 else 245, np.float32)


def make_look(random: Random, *, is_screen: bool, is_sudoku: bool) -> Look:
    look = _ruled(random, is_screen=is_screen, is_sudoku=is_sudoku)
    style = random.random() * (1 if is_screen else 6)
    if style < 0.56:
        look = replace(look, wall=legible(look.wall, look.paper))
    if style < 0.22:
        look = _by_colour_alone(random, look)
    elif style < 0.36:  # Walls, and no lines or the faintest.
        wall = mix(look.wall, look.paper, random.choice([0, random.uniform(0.2, 0.7)]))
        width, line = random.choice([0.015, 0.025, 0.04, 0.07, 0.1]), mix(look.paper, wall, 0.12)
        border, line_width = width * random.choice([1, 1, 1, 1.5, 0]), random.choice([0, 0, 0, 0.015])
        look = replace(
            look, wall=wall, wall_width=width, border_width=border, line=line, line_width=line_width
        )
    elif style < 0.46 and is_screen:
        fills = random.choice([[mix(look.paper, look.ink, random.uniform(0, 0.25))], _palette(random, look)])
        line = mix(look.paper, look.ink, random.uniform(0, 0.35))
        look = replace(
            look, pieces="rooms", room_colours=fills, line=line, line_width=random.choice([0, 0.02, 0.02])
        )
    elif style < 0.5:
        look = replace(look, pieces="cages", line_width=0.02)
    elif style < 0.56 and is_screen:
        fills = [mix(look.paper, look.ink, random.uniform(0.08, 0.25))]
        look = replace(look, pieces="squares", room_colours=fills, line_width=0)
    return _with_a_pen(random, look) if is_screen else look


def _palette(random: Random, look: Look) -> list[Array]:
    """Colours that can be told apart: pale, muted or loud."""
    ranges = [(0.72, 0.92), (0.8, 0.93), (0.55, 0.85), (0.42, 0.8)]
    darkest, lightest = random.choice(ranges if look.paper.mean() > 128 else [(0.14, 0.3), (0.2, 0.45)])
    saturation, light = random.uniform(0.35, 1), random.choice([0, random.uniform(darkest, lightest)])
    colours: list[Array] = []
    for _ in range(random.choice([12, 40])):
        shade = colorsys.hls_to_rgb(random.random(), light or random.uniform(darkest, lightest), saturation)
        if all(np.abs(255 * np.array(shade) - other).max() > 15 for other in colours):
            colours.append(255 * np.array(shade, np.float32))
    return colours[: random.choice([5, 6, 8, 12, 30])]


def _by_colour_alone(random: Random, look: Look) -> Look:
    if len(colours := _palette(random, look)) < 5:
        return look
    pieces = random.choice(["", "squares"])
    return replace(
        look,
        room_colours=colours,
        pieces=pieces,
        wall_width=0,
        border_width=random.choice([0, 0, look.border_width]),
        line=random.choice([look.line, look.paper, look.wall]),
        line_width=0 if pieces or random.random() < 0.15 else random.uniform(0.012, 0.06),
    )


def _with_a_pen(random: Random, look: Look) -> Look:
    """Set the player's numbers apart: by colour or paleness, or by the givens' weight or shading."""
    is_dark = look.paper.mean() < 128
    hue = random.choice([random.random(), random.gauss(0.59, 0.04)])
    light = random.triangular(0.2, 0.85, 0.65) if is_dark else random.triangular(0.2, 0.65, 0.4)
    accent = 255 * np.array(colorsys.hls_to_rgb(hue, light, random.uniform(0.3, 1)), np.float32)
    ink, pen = look.ink, random.choice([accent] * 5 + [mix(look.ink, look.paper, random.uniform(0.3, 0.55))])
    is_bold = random.random() < 0.3
    is_shaded = random.random() < 0.2 and not look.room_colours
    if (is_bold or is_shaded) and random.random() < 0.3:
        pen = ink
    elif random.random() < 0.04:
        ink, pen = pen, ink
    return replace(look, ink=ink, pen=pen, has_bold_givens=is_bold, has_shaded_givens=is_shaded)


def _ruled(random: Random, *, is_screen: bool, is_sudoku: bool) -> Look:
    is_dark = is_screen and random.random() < 0.35
    if is_dark:
        paper, ink = colour(random, 0, 0.27, 0.5), colour(random, 0.65, 1, 0.6)
    else:
        paper = colour(random, 0.72 if random.random() < 0.3 else 0.93, 1, 0.8)
        ink = colour(random, 0, 0.4) if random.random() < 0.25 else colour(random, 0, 0.2, 0.2)
    pen = colour(random, 0.1, 0.5, random.choice([0.1, 0.1, 1]))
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

    shades = (0.1, 0.35) if is_dark else (0.62, 0.93)
    room_colours = [colour(random, *shades) for _ in range(random.randint(4, 9))]
    style = random.random()
    if style < 0.04 and is_screen:  # Tiles, with the page showing between them.
        wall, wall_width = paper, random.uniform(0.07, 0.2)
        room_colours = [mix(paper, ink, random.uniform(0.12, 0.3))] if style < 0.02 else room_colours
        line, line_width = mix(paper, room_colours[0], random.choice([0, 0.5, 1.6])).clip(0, 255), 0.02
    elif style < 0.1 and is_dark:  # Black walls on dark grey.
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
