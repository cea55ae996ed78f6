"""What the site around the solver offers it. Settings name these, so that the solver knows no other app."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from solver.engine.puzzle import Puzzle


class Sample(NamedTuple):
    puzzle: Puzzle
    description: str


def addresses() -> dict[str, str]:
    """Where to read the `guide`, and to `play`, `share`, `print` or `keep` a puzzle."""
    return {purpose: reverse(route) for purpose, route in settings.SOLVER_HOST_ROUTES.items()}


def samples() -> Iterator[Sample]:
    yield from import_string(settings.SOLVER_HOST_SAMPLES)()
