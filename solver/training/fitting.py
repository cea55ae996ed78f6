"""Draw the examples, fit a network to them, and save it as the reader loads it."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from solver.training.examples import Example
from solver.training.glyphs import Typefaces
from solver.training.recipes import Recipe

Pile = tuple[Tensor, Tensor]
"""Examples of one shape, and their answers."""
_REPORTS = 20


def draw_piles(recipe: Recipe, typefaces: Typefaces, random: Random) -> list[Pile]:
    by_shape: dict[tuple[int, ...], list[Example]] = defaultdict(list)
    for _ in range(recipe.pages):
        for example in recipe.examples(random, typefaces):
            by_shape[example[0].shape].append(example)
    piles = [zip(*pile, strict=True) for pile in by_shape.values()]
    return [
        (torch.from_numpy(np.stack(shown)), torch.from_numpy(np.stack(answers))) for shown, answers in piles
    ]


def fit(
    network: nn.Module, recipe: Recipe, piles: list[Pile], random: Random, checkpoint: Path
) -> Iterator[float]:
    """Yields the mean loss, every so often. A run that was cut short goes on from its `checkpoint`."""
    network.train().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, recipe.steps, pct_start=0.08)
    pile_for_step = random.choices(piles, [len(pile[0]) for pile in piles], k=recipe.steps)
    parts: list[Any] = [network, optimiser, schedule]
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
        torch.manual_seed(schedule.last_epoch)  # Or it would see its first batches again.
    losses = []
    for shown, answers in pile_for_step[schedule.last_epoch :]:
        picked = torch.randint(len(shown), (recipe.batch,))
        loss = recipe.loss(network, shown[picked], answers[picked], random)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) >= recipe.steps / _REPORTS:
            torch.save([part.state_dict() for part in parts], checkpoint)
            yield sum(losses) / len(losses)
            losses.clear()
    checkpoint.unlink()


def save(network: nn.Module, piles: list[Pile], file: Path) -> None:
    axes = {"shown": {0: "count", 2: "height", 3: "width"}}
    example = (piles[0][0][:1].float(),)
    finished = deepcopy(network).eval()
    torch.onnx.export(finished, example, file, input_names=["shown"], dynamic_axes=axes, dynamo=False)
