"""Draw the examples, fit a network to them, and save it as the reader loads it."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from solver.training.examples import Example
from solver.training.glyphs import Typefaces
from solver.training.recipes import Recipe

Pile = tuple[Tensor, Tensor]
"""Examples of one shape, and their answers."""
_REPORTS = 20
_USUAL_WEIGHT = 0.08


def draw_piles(recipe: Recipe, typefaces: Typefaces, random: Random) -> list[Pile]:
    by_shape: dict[tuple[int, ...], list[Example]] = defaultdict(list)
    for _ in range(recipe.pages):
        for example in recipe.examples(random, typefaces):
            by_shape[example[0].shape].append(example)
    piles = [zip(*pile, strict=True) for pile in by_shape.values()]
    return [
        (torch.from_numpy(np.stack(shown)), torch.from_numpy(np.stack(answers))) for shown, answers in piles
    ]


def load(network: nn.Module, file: Path, recipe: Recipe, piles: list[Pile]) -> None:
    """Take the weights of a saved network, in which each normalisation is folded into the layer before it."""
    graph = onnx.load(file).graph
    values = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    saved = iter([values[name] for name in node.input[1:]] for node in graph.node if "Conv" in node.op_type)
    folded: list[Tensor] = []

    def fill(layer: Any, shown: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):  # Make it change nothing but the bias.
            variance, mean = torch.var_mean(shown[0].float(), (0, 2, 3))
            layer.weight.copy_((variance + layer.eps).sqrt() * folded[0])
            layer.bias.copy_(mean * folded[0] + folded[1])
            return
        weight, bias = next(saved)
        if layer.bias is None:  # Folding leaves filters of any size, which would learn at any rate.
            folded[:] = weight.square().mean((1, 2, 3)).sqrt() / _USUAL_WEIGHT + 1e-9, bias
            layer.weight.copy_(weight / folded[0][:, None, None, None])
        else:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)

    kinds = (nn.Conv2d, nn.ConvTranspose2d, nn.BatchNorm2d)
    hooks = [layer.register_forward_pre_hook(fill) for layer in network.modules() if isinstance(layer, kinds)]
    shown, answers = piles[0]
    picked = torch.randint(len(shown), (16 * recipe.batch,))
    with torch.no_grad():
        recipe.loss(network.train(), shown[picked], answers[picked], Random(0))
    for hook in hooks:
        hook.remove()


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
