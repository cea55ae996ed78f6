"""Does to the stored games what `game.saving.merging` does, which is free to change while this is not."""

from functools import reduce
from typing import Any

from django.db import migrations
from django.db.models import Count

BLANK = [0, 0, 0]


def bring_together(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("game", "Game").objects
    days = games.exclude(day=None).values("player", "day").annotate(count=Count("id")).filter(count__gt=1)
    for each in list(days):
        reduce(leave_one, games.filter(player=each["player"], day=each["day"]).order_by("updated", "id"))
    games.filter(version=0, finished=None).update(predates_tickets=True)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # It can't alter a table that has checks waiting.


def leave_one(earlier: Any, later: Any) -> Any:
    is_same_puzzle = earlier.puzzle_id == later.puzzle_id
    if is_same_puzzle and not (earlier.finished or later.finished):
        kept, extra, is_spent = earlier, later, True
        lay_over(kept, extra)
    else:
        extra, kept = sorted(
            [earlier, later], key=lambda game: (bool(game.finished), game.started_on_the_day)
        )
        is_spent = is_same_puzzle and not (extra.version or extra.finished)
    kept.started_on_the_day |= is_same_puzzle and extra.started_on_the_day
    kept.save_base(raw=True)  # Raw, so that `updated` stays.
    if is_spent:
        extra.aliases.update(game=kept, version=extra.version)
        kept.aliases.create(key=extra.key, version=extra.version)
        extra.delete()
    else:
        extra.day, extra.started_on_the_day = None, False
        extra.save_base(raw=True)
    return kept


def lay_over(game: Any, later: Any) -> None:
    def over(square: str, mark: list[int]) -> list[int]:
        number, notes, struck = game.squares.get(square, BLANK)
        return [mark[0] or number, notes | mark[1], (struck | mark[2]) & ~(notes | mark[1])]

    def board(marks: dict[str, list[int]]) -> dict[str, list[int]]:
        return {square: over(square, marks.get(square, BLANK)) for square in game.squares | marks}

    changes = list(later.changes.all())
    for change in changes:
        change.squares = {s: [over(s, mark) for mark in pair] for s, pair in change.squares.items()}
        change.name += "" if change.device else "'"
        change.stacked_at += game.version
        change.history_bytes += game.history_bytes
    for row in [*changes, *later.hints_taken.all()]:
        row.game, row.position = game, row.position + game.version
        if row.elapsed_ms is not None:
            row.elapsed_ms += game.elapsed_ms
        row.save()
    game.checkpoint = game.checkpoint if later.checkpoint is None else board(later.checkpoint)
    game.squares = board(later.squares)
    for field in "history_at", "history_bytes", "version", "senders", "elapsed_ms":
        setattr(game, field, getattr(game, field) + getattr(later, field))
    game.hints = {key: game.hints.get(key, 0) + later.hints.get(key, 0) for key in game.hints | later.hints}
    game.history_end, game.updated = game.history_at, later.updated
    game.started = min(game.started, later.started)


class Migration(migrations.Migration):
    dependencies = [("game", "0007_keys_aliases_and_packed_histories")]

    operations = [migrations.RunPython(bring_together, migrations.RunPython.noop)]
