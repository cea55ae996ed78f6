"""Examples for each network: what it is shown, and the right answers."""

from collections.abc import Iterator
from math import exp, log
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from solver.formats.pictures import inputs
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.mesh import Mesh
from solver.training.apps import AppPainter
from solver.training.camera import compress, photograph, waves
from solver.training.clutter import add_bars, label_lines, scatter
from solver.training.contents import Contents, make_contents
from solver.training.glyphs import Typefaces
from solver.training.grids import GridPainter
from solver.training.looks import make_look

STEPS = 20
"""Pictures are kept as signed bytes, with this many to a unit."""
_VIEW = 160
_SCREENS = 0.55
"""The share of pages that are an app's."""

_KEPT = [(1, 1), (0.5, 1), (1, 0.5), (0.7, 0.3), (1, 0.12), (1, 0)]
"""Shares of a grid's givens and of its entries, which make more games out of one."""

Example = tuple[Array, Array]


class _Page(NamedTuple):
    picture: Array
    contents: Contents
    boxes: list[Array]
    """Left, top, right and bottom of the grid that has the contents, then of any others."""
    is_screen: bool


def _draw_page(
    random: Random,
    typefaces: Typefaces,
    side: int,
    size: tuple[int, int],
    margin: int,
    screens: float = _SCREENS,
) -> _Page:
    width, height = size
    is_screen, is_sudoku = random.random() < screens, size == (9, 9) and random.random() < 0.6
    look = make_look(random, is_screen=is_screen, is_sudoku=is_sudoku)
    page = np.empty(((height + 2 * margin) * side, (width + 2 * margin) * side, 3), np.uint8)
    cv2.rectangle(page, (0, 0), page.shape[1::-1], look.page.tolist(), -1)
    scatter(random, typefaces, page, side, look, random.randint(0, 3 * margin - 1))
    boxes = [np.array([margin, margin, margin + width, margin + height]) * side]
    gap = round(side * random.choice([0.15, 0.3, 0.5, 1, 1.5]) * random.uniform(0.8, 1.2))
    cv2.rectangle(page, boxes[0][:2] - gap, boxes[0][2:] + gap, look.page.tolist(), -1)
    extra = random.random()
    if extra < 0.15:
        cv2.rectangle(page, boxes[0][:2] - gap, boxes[0][2:] + gap, look.ink.tolist(), random.randint(1, 4))
    elif extra < 0.3:
        label_lines(random, typefaces.printed(random), page, side, boxes[0], look.ink)
    elif extra < 0.5 and margin > 1:
        step = random.choice([(width * side + gap, 0), (0, height * side + gap)])
        boxes.append(boxes[0] + np.tile(step, 2) * random.choice([1, -1]))
    if is_screen and len(boxes) == 1 and random.random() < 0.6:
        add_bars(random, typefaces.printed(random), page, side, boxes[0], look)
    painter, has_walls = AppPainter if is_screen else GridPainter, bool(look.wall_width and not look.pieces)
    for box in reversed(boxes):
        contents = make_contents(random, width, height, is_sudoku=is_sudoku, may_misprint=has_walls)
        painter(random, typefaces, page, side, int(box[0]), int(box[1]), contents, look).paint()
    return _Page(page, contents, boxes, is_screen)


def _as_bytes(values: Array, steps: int = STEPS) -> Array:
    return (values * steps).round().clip(-127, 127).astype(np.int8)


def for_lattice(random: Random, typefaces: Typefaces) -> Iterator[Example]:
    """Views of one page. Squares that are too large or too small are left to another scale."""
    side, size = 36, random.choice([(9, 9), (random.randint(3, 14), random.randint(3, 14))])
    if is_close_up := random.random() < 0.2:  # Sharp enough that notes look like a grid of their own.
        side, size = 60, (random.randint(3, 6), random.randint(3, 6))
    page = _draw_page(random, typefaces, side, size, 2 if is_close_up else 4)
    marks = _lattice_marks(page, side)
    for _ in range(3):
        pitch = exp(random.uniform(log(8.5), log(23)))
        if is_out_of_range := random.random() < (0.7 if is_close_up else 0.04):
            pitch = random.triangular(29, 80, 35) if is_close_up else random.uniform(3, 5.5)
        is_photo = (not page.is_screen and random.random() < 0.85) or random.random() < 0.1
        xs, ys = _viewpoint(random, page.boxes[0], side / pitch, is_photo)
        shrink = min(1, 1.2 * pitch / side)
        small = cv2.resize(page.picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        small_xs, small_ys = ((along + 0.5) * shrink - 0.5 for along in (xs, ys))
        seen = cv2.remap(small, small_xs, small_ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        seen = photograph(random, seen, min(pitch * 1.2, 30)) if is_photo else compress(random, seen)
        answer = cv2.remap(marks, xs, ys, cv2.INTER_LINEAR)
        shown, kept = np.zeros((_VIEW, _VIEW), np.float32), np.s_[0:_VIEW, 0:_VIEW]
        if random.random() < 0.25 and len(page.boxes) == 1:  # The picture ends at about the grid's border.
            x, y, width, height = cv2.boundingRect((answer[..., 1] > 200).astype(np.uint8))
            cut = [round(pitch * random.uniform(-0.2, 0.3 if is_photo else 0.12)) for _ in range(4)]
            if min(width, height) > 2.5 * pitch:
                kept = np.s_[
                    max(0, y + cut[0]) : y + height - cut[1], max(0, x + cut[2]) : x + width - cut[3]
                ]
                kept = random.choice(
                    [kept, np.s_[0:_VIEW, kept[1]]]
                )  # As on a phone, with bars above and below.
        shown[kept] = inputs.for_lattice(inputs.grey(seen[kept]))
        answer = cv2.resize(answer, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        if is_out_of_range:
            answer = np.zeros_like(answer)
        yield _as_bytes(shown[None]), answer.transpose(2, 0, 1)


def _lattice_marks(page: _Page, side: int) -> Array:
    """A spot in the middle of each square, and a line along each border."""
    marks: Array = np.zeros((2, *page.picture.shape[:2]), np.uint8)
    spot = np.exp(-(((np.arange(side) + 0.5) / side - 0.5) ** 2) / (2 * 0.17**2))
    for box in page.boxes:
        spots = np.tile(np.outer(spot, spot), page.contents.rooms.shape).astype(np.float32)
        marks[0] |= cv2.warpAffine(
            255 * spots, np.array([[1.0, 0, box[0]], [0, 1, box[1]]]), marks.shape[:0:-1]
        ).astype(np.uint8)
        cv2.rectangle(marks[1], box[:2].tolist(), box[2:].tolist(), 255, side // 4)
    return np.dstack([marks[0], cv2.blur(marks[1], (side // 6 | 1,) * 2)])


def _viewpoint(random: Random, box: Array, scale: float, is_photo: bool) -> Array:
    """For each pixel of a view, its x and its y on the page."""
    y, x = np.mgrid[:_VIEW, :_VIEW].astype(np.float32) - _VIEW / 2
    if is_photo:
        depth = 1 + x * random.gauss(0, 0.0008) + y * random.gauss(0, 0.0008)
        bend = random.choice([0, 1, 2, 4])
        x, y = ((along + bend * waves(random, x.shape, 3)) / depth for along in (x, y))
        angle = random.choice([random.gauss(0, 0.05), random.gauss(0, 0.15), random.uniform(-0.8, 0.8)])
        x, y = (
            x * np.cos(angle) - y * np.sin(angle) + y * random.gauss(0, 0.05),
            x * np.sin(angle) + y * np.cos(angle),
        )
    squash = exp(random.gauss(0, 0.08))
    across, down = random.uniform(box[0], box[2]), random.uniform(box[1], box[3])
    return np.array([x * scale * squash + across, y * scale / squash + down], np.float32)


def _flat_grid(
    random: Random, typefaces: Typefaces, size: tuple[int, int], *, mostly_screenshots: bool = False
) -> tuple[Array, _Page]:
    """A drawn grid, flattened as the reader will: a little off."""
    side = random.randint(52, 72)
    page = _draw_page(random, typefaces, side, size, 1, 0.82 if mostly_screenshots else _SCREENS)
    is_photo = (not page.is_screen and random.random() < 0.85) or random.random() < 0.1
    pitch = random.uniform(20 if is_photo else 14, 50)
    if mostly_screenshots and page.is_screen and random.random() < 0.8:
        is_photo, pitch = False, random.uniform(32, side)
    picture, box = page.picture, page.boxes[0]
    corners = Mesh.between(box[[[0, 1], [2, 1], [2, 3], [0, 3]]] - 0.5, *size).corners
    if random.random() < 0.15:
        cut = box[0] + round(side * random.uniform(-0.1, 0.15 if is_photo else 0.04))
        picture, corners = picture[cut:-cut, cut:-cut], corners - cut
    scale = pitch / side
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    picture = photograph(random, picture, pitch) if is_photo else compress(random, picture)
    off = (
        np.dstack([waves(random, corners.shape, 4) for _ in "xy"])
        * side
        * random.choice([0.02, 0.04, 0.06, 0.11])
    )
    return Mesh(corners + off).scaled(scale).flatten(picture, inputs.SIDE, inputs.MARGIN), page


def for_walls(random: Random, typefaces: Typefaces) -> Iterator[Example]:
    """Flat grids. The answers are walls to the right, walls below, and holes."""
    flat, page = _flat_grid(random, typefaces, random.choice([(5, 5), (6, 6), (7, 7), (9, 9), (9, 9)]))
    contents = page.contents
    yield (
        _as_bytes(inputs.for_walls(flat)),
        np.stack([contents.wall_right, contents.wall_below, contents.holes]),
    )


def for_numbers(random: Random, typefaces: Typefaces) -> Iterator[Example]:
    """Single squares. The answers are the number, and whether a hand wrote it."""
    flat, page = _flat_grid(random, typefaces, (6, 6))
    numbers = (page.contents.givens + page.contents.entries).ravel()
    is_written = (page.contents.entries.ravel() > 0) & (not page.is_screen)
    for shown, number, written in zip(inputs.for_numbers(flat), numbers, is_written, strict=True):
        is_bare = not number and shown[0, 7:-7, 7:-7].max() < 0.15
        if not is_bare or random.random() < 0.2:
            yield _as_bytes(shown, 4 * STEPS), np.array([number, written])


def for_owners(random: Random, typefaces: Typefaces) -> Iterator[Example]:
    """A grid's numbers that are in type, and then fewer of them. The answer is which are the player's."""
    flat, page = _flat_grid(random, typefaces, (random.randint(5, 8),) * 2, mostly_screenshots=True)
    givens, entries = page.contents.givens.ravel(), page.contents.entries.ravel() * page.is_screen
    is_under_way = entries.any() and not page.contents.is_nearly_solved
    for of_givens, of_entries in _KEPT if is_under_way else _KEPT[:2]:
        is_kept = np.array([random.random() < (of_givens if given else of_entries) for given in givens])
        squares = np.flatnonzero((givens + entries) * is_kept)
        # With no givens beside them, nothing shows that numbers are the player's.
        if len(squares) > 1 and givens[squares].any():
            yield inputs.for_owners(flat, squares, (givens + entries)[squares]), entries[squares] > 0
