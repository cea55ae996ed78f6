from typing import Any

from django.db import migrations
from django.db.models import CharField, F, OuterRef, Subquery
from django.db.models.functions import Cast


def stack_the_changes(apps: Any, schema_editor: Any) -> None:
    """Release 1 kept a line of changes, with those past `history_at` undone."""
    games, changes = (apps.get_model("game", name).objects for name in ("Game", "Change"))
    game = games.filter(pk=OuterRef("game_id"))
    changes.update(name=Cast("position", CharField()), stack="done", stacked_at=F("position"))
    # The earliest of them was undone last.
    changes.filter(position__gt=Subquery(game.values("history_at"))).update(
        stack="undone", stacked_at=2 * Subquery(game.values("history_end")) + 1 - F("position")
    )
    # Past every position and `stacked_at`, and any version that an open page holds.
    games.update(version=F("version") + 2 * F("history_end"))


class Migration(migrations.Migration):
    dependencies = [("game", "0002_moves_that_converge")]

    operations = [migrations.RunPython(stack_the_changes, migrations.RunPython.noop)]
