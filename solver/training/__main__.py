"""`make models` runs this."""

import argparse
from pathlib import Path
from random import Random

import torch

from solver.formats.pictures.networks import MODELS
from solver.training import fitting
from solver.training.glyphs import HAND_PACKAGES, PRINT_PACKAGES, Typefaces
from solver.training.recipes import RECIPES

_SEED = 1


def main() -> None:
    parser = argparse.ArgumentParser("python -m solver.training")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(RECIPES)} (default: all)")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--packages", action="store_true", help="list Debian's font packages that are needed")
    task.add_argument("--fonts", type=Path, help="a folder with each of those unpacked under its name")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(RECIPES):
        parser.error(f"there is no network called {min(unknown)}")
    if asked.packages:
        print(*(f"fonts-{name}" for name in f"{PRINT_PACKAGES} {HAND_PACKAGES}".split()))
        return
    for name in asked.names or RECIPES:
        _train(name, Typefaces(asked.fonts))


def _train(name: str, typefaces: Typefaces) -> None:
    recipe = RECIPES[name]
    print(f"{name}: drawing {recipe.pages:,} pages", flush=True)
    torch.manual_seed(_SEED)
    piles, network = fitting.draw_piles(recipe, typefaces, Random(_SEED)), recipe.network()
    if (file := MODELS / f"{name}.onnx").exists():
        fitting.load(network, file, recipe, piles)
    for loss in fitting.fit(network, recipe, piles, Random(_SEED), Path(f"{name}.checkpoint")):
        print(f"{name}: loss {loss:.4f}", flush=True)
        fitting.save(network, piles, file)  # So that it can be tried as it learns.


if __name__ == "__main__":
    main()
