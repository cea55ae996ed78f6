from pathlib import Path

import pytest
from django.utils import timezone

from tests.game.saving.devices import World
from tests.node import javascript


@pytest.fixture(scope="session")
def call():
    with javascript(Path(__file__).with_name("tabs.mjs")) as call:
        yield call


@pytest.fixture
def new_world(stocked, call, monkeypatch):
    monkeypatch.setattr(timezone, "now", World.now)
    stocked()

    def begin():
        World.ms = 1_800_000_000_000
        return World(call)

    return begin


@pytest.fixture
def world(new_world):
    return new_world()
