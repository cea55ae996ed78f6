"""Slow variants of a test, which `make test` leaves to `make test-thorough`."""

import pytest
from hypothesis import settings


def thorough(*values, **options):
    """One case of a parametrised test."""
    return pytest.param(*values, marks=pytest.mark.thorough, **options)


def examples(count):
    """Hypothesis's settings for so many examples, or for the quick profile's share of them."""
    return settings(max_examples=count * settings.default.max_examples // 100)
