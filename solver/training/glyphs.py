"""Numbers and words as masks, from 0 to 1, cut to their ink."""

import re
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.formats.pictures.arrays import Array

PRINT_PACKAGES = """adf-gillius adf-universalis b612 beteckna cabin cantarell clear-sans comfortaa
crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis freefont-ttf go hack inconsolata inter
ipafont-gothic ipafont-mincho jetbrains-mono karla lato league-spartan liberation2 linuxlibertine lmodern
manrope mplus oldstandard open-sans oxygen paratype play quicksand roboto-slab roboto-unhinted sil-andika
sil-charis sora texgyre tuffy urw-base35"""
HAND_PACKAGES = """breip bwht dkg-handwriting ecolier-court humor-sans kiloji kristi rufscript seto sjfonts
tomsontalks yusei-magic"""
"""Debian's, each after `fonts-`."""
_COMMON = "liberation2 urw-base35 texgyre freefont-ttf dejavu-core roboto-unhinted"
"""These have the look of Helvetica, Times and their kin, in which most puzzles are set."""
_UNLIKE_PUZZLES = re.compile(
    r"ita|obli|It$|slant|inclined|thin|hair|math|caps|csc|_K$|_[IR]+I$|_I$|D05|Z003|chorus", re.I
)


class Typefaces:
    def __init__(self, folder: Path) -> None:
        """`folder` has each package unpacked in a folder of its name."""
        self._printed = [_faces(folder, name) for name in PRINT_PACKAGES.split() + 4 * _COMMON.split()]
        self._written = [_faces(folder, name) for name in HAND_PACKAGES.split()]

    def printed(self, random: Random) -> Path:
        return random.choice(random.choice(self._printed))

    def written(self, random: Random) -> Path:
        return random.choice(random.choice(self._written))


def _faces(folder: Path, name: str) -> list[Path]:
    files = sorted((folder / f"fonts-{name}").rglob("*.[ot]tf"))
    if faces := [file for file in files if file.exists() and not _UNLIKE_PUZZLES.search(file.stem)]:
        return faces
    raise FileNotFoundError(f"fonts-{name} is not unpacked in {folder}.")


@cache
def _font(face: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, 64)


@cache
def _set(face: Path, text: str) -> Array:
    page = Image.new("L", (64 * len(text) + 60, 150))
    ImageDraw.Draw(page).text((30, 25), text, 255, _font(face))
    return trimmed(np.asarray(page))


def typeset(face: Path, text: str) -> Array:
    return _set(face, text).astype(np.float32) / 255


def rounded(radius: int) -> Array:
    """A square of 80 pixels with round corners."""
    beyond = (np.abs(np.arange(80, dtype=np.float32) - 39.5) - (40 - radius)).clip(0)
    return (radius + 0.5 - np.hypot(beyond, beyond[:, None])).clip(0, 1)  # type: ignore[no-any-return]


def trimmed(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect((mask > 0.1 * mask.max()).astype(np.uint8))
    return mask[y : y + max(height, 1), x : x + max(width, 1)].copy()


def sized(mask: Array, height: float, stretch: float = 1, widest: float = 1e9) -> Array:
    width = min(widest, mask.shape[1] * height / mask.shape[0] * stretch)
    return cv2.resize(mask, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)


def stamp(page: Array, mask: Array, x: float, y: float, colour: Array) -> None:
    """Paint a mask on the page, centred on (x, y)."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    mask = mask[max(0, -top) : max(0, len(page) - top), max(0, -left) : max(0, page.shape[1] - left)]
    if mask.size:
        under = page[max(0, top) :, max(0, left) :][: mask.shape[0], : mask.shape[1]]
        under[:] = under + (colour - under) * mask[..., None] + 0.5
