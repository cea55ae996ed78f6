"""For each network: its examples, how they are varied, and what counts as a mistake."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from solver.engine.puzzle import MAX_ROOM
from solver.training import examples, networks
from solver.training.glyphs import Typefaces


class Recipe(NamedTuple):
    network: Callable[[], nn.Module]
    examples: Callable[[Random, Typefaces], Iterator[examples.Example]]
    loss: Callable[[nn.Module, Tensor, Tensor, Random], Tensor]
    batch: int
    pages: int
    steps: int
    rate: float


def _run(network: nn.Module, shown: Tensor, steps: int, random: Random) -> Tensor:
    scaled = shown.float() * (random.uniform(0.85, 1.15) / steps)
    with torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)):
        answer: Tensor = network(scaled.contiguous(memory_format=torch.channels_last))
    return answer.float()


def _mirrored(random: Random, *pictures: Tensor) -> list[Tensor]:
    flips, is_swapped = [axis for axis in (2, 3) if random.random() < 0.5], random.random() < 0.5
    return [(picture.transpose(2, 3) if is_swapped else picture).flip(flips) for picture in pictures]


def _lattice_loss(network: nn.Module, shown: Tensor, marks: Tensor, random: Random) -> Tensor:
    x, y, size = random.randrange(17), random.randrange(17), 64
    shown, marks = (
        shown[..., 2 * y : 2 * (y + size), 2 * x : 2 * (x + size)],
        marks[..., y : y + size, x : x + size],
    )
    shown, marks = _mirrored(random, shown, marks / 255)
    return binary_cross_entropy_with_logits(_run(network, shown, examples.STEPS, random), marks)


def _walls_loss(network: nn.Module, shown: Tensor, answers: Tensor, random: Random) -> Tensor:
    count, _, height, width = answers.shape
    wanted = torch.full((count, 2, 2 * height + 1, 2 * width + 1), -1.0)
    wanted[:, 0, 1::2, 2:-1:2] = answers[:, 0, :, :-1]
    wanted[:, 0, 2:-1:2, 1::2] = answers[:, 1, :-1]
    wanted[:, 1, 1::2, 1::2] = answers[:, 2]
    shown, wanted = _mirrored(random, shown[:, [*random.sample(range(3), 3), 3]], wanted)
    return binary_cross_entropy_with_logits(
        _run(network, shown, examples.STEPS, random)[wanted >= 0], wanted[wanted >= 0]
    )


def _numbers_loss(network: nn.Module, shown: Tensor, answers: Tensor, random: Random) -> Tensor:
    x, y, size = random.randrange(3), random.randrange(3), shown.shape[-1]
    shown = pad(shown, (1, 1, 1, 1))[..., y : y + size, x : x + size].clone()
    rotations, few = torch.zeros(len(shown), dtype=torch.long), len(shown) // 20
    for quarters in 1, 2, 3:
        some = slice(quarters * few, (quarters + 1) * few)
        shown[some], rotations[some] = shown[some].rot90(-quarters, (2, 3)), quarters
    said = _run(network, shown, 4 * examples.STEPS, random).flatten(1)
    numbers, is_written = answers.T
    is_upright, has_number = rotations == 0, numbers > 0
    return (
        cross_entropy(said[is_upright, : MAX_ROOM + 1], numbers[is_upright], label_smoothing=0.002)
        + 0.5
        * binary_cross_entropy_with_logits(said[has_number, MAX_ROOM + 1], is_written[has_number].float())
        + 0.15 * cross_entropy(said[has_number, -4:], rotations[has_number])
    )


def _owners_loss(network: nn.Module, shown: Tensor, answers: Tensor, random: Random) -> Tensor:
    said = _run(network, shown + 0.06 * torch.randn(shown.shape), 1, random)
    return binary_cross_entropy_with_logits(said.flatten(1), 0.001 + 0.998 * answers)


RECIPES = {
    "lattice": Recipe(networks.Lattice, examples.for_lattice, _lattice_loss, 16, 6_000, 10_000, 0.004),
    "walls": Recipe(networks.Walls, examples.for_walls, _walls_loss, 12, 14_000, 13_000, 0.003),
    "numbers": Recipe(networks.Numbers, examples.for_numbers, _numbers_loss, 128, 9_000, 12_000, 0.004),
    "owners": Recipe(networks.Owners, examples.for_owners, _owners_loss, 24, 14_000, 20_000, 0.003),
}
