"""What a phone does to a page, and what sharing does to a screenshot."""

from random import Random

import cv2
import numpy as np

from solver.formats.pictures.arrays import Array


def waves(random: Random, shape: tuple[int, ...], count: int) -> Array:
    """A smooth field, mostly between -1 and 1, with about `count` bumps each way."""
    knots = np.array([[random.uniform(-1, 1) for _ in range(count)] for _ in range(count)], np.float32)
    return cv2.resize(knots, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def photograph(random: Random, page: Array, pitch: float) -> Array:
    """Spoil a picture as a phone would. `pitch` is the pixels to a square, which bounds the blur."""
    light = 1 + waves(random, page.shape, random.randint(2, 5)) * random.uniform(0, 0.25)
    if random.random() < 0.35:
        edge = waves(random, page.shape, random.randint(2, 4)) * random.choice([3, 10, 40])
        light *= 1 - random.uniform(0.2, 0.7) * edge.clip(0, 1)
    cast = np.array([random.uniform(0.8, 1) for _ in range(3)], np.float32) * random.uniform(0.35, 1.1)
    haze = random.choice([0, 0.1, random.uniform(0.1, 0.6)])
    picture = (page.astype(np.float32) * (1 - haze) + 220 * haze) * light[..., None] * cast
    if random.random() < 0.2:
        glare = (waves(random, page.shape, random.randint(3, 5)) - random.uniform(0, 0.5)).clip(0, 0.7)
        picture += (random.choice([255, picture.max()]) - picture) * glare[..., None]
    if random.random() < 0.3:  # Ink spreads, or fades.
        spread = random.choice([cv2.erode, cv2.dilate])(picture, np.ones((2, 2)))
        picture += (spread - picture) * min(0.7, pitch / 60)
    blur = pitch * random.choice([0.01, 0.02, 0.03, random.uniform(0.03, 0.065)])
    picture = cv2.GaussianBlur(
        picture, (0, 0), blur * random.uniform(0.6, 1.2), sigmaY=blur * random.uniform(0.6, 1.2)
    )
    noise = np.random.default_rng(random.getrandbits(32)).standard_normal(page.shape[:2], np.float32)
    picture += (
        cv2.GaussianBlur(noise, (0, 0), random.uniform(0.3, 1))[..., None] * random.uniform(0, 7) * cast
    )
    if random.random() < 0.4:
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), random.uniform(1, 2.5))) * random.uniform(
            0.3, 1.5
        )
    if random.random() < 0.04 and pitch > 28 and blur < 0.025 * pitch:  # A scanner's black and white.
        greys = picture.mean(2, keepdims=True)
        picture = np.repeat(greys > 0.9 * cv2.blur(greys, (41, 41))[..., None], 3, 2) * np.float32(255)
    return compress(random, picture.clip(0, 255).astype(np.uint8))


def compress(random: Random, picture: Array) -> Array:
    if random.random() < 0.4:
        return picture
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95)])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
