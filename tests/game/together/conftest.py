from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.game.together.friends import Friend


@pytest.fixture(autouse=True)
def monday(monkeypatch):
    """The daily is then a small one. The clock runs, since it decides which of two moves is the later."""
    ahead = datetime(2027, 1, 4, 0, 30, tzinfo=UTC) - datetime.now(UTC)
    monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC) + ahead)


@pytest.fixture
def ann(stocked):
    host = Friend.starting("/play/", stocked(count=3))
    host.link()
    host.sheet("rename", nickname="Ann")
    return host


@pytest.fixture
def ben(ann):
    return ann.invite("Ben")
