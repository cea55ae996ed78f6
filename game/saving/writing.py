"""Getting moves into the database.

A game is read with no lock, and written only if it is still as it was read. This is the busiest path by far,
and the ORM would spend longer building these queries than all the rest of a move takes, so they are SQL.
"""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC
from random import random
from time import sleep
from typing import Any

from django.db import OperationalError, connection

from game.models import Change, Game, Seat, StoredPuzzle
from game.saving import parties, recovery
from game.saving.batches import MOST_SENDERS, Batch, plan_batch
from game.saving.deliveries import Delivery
from game.saving.finding import find_or_make
from game.saving.finishing import finish, pack_history
from game.saving.hints_taken import count_hint
from game.saving.recording import RECORD, for_each, rows_of, to_json, to_time
from game.transactions import if_writable, write_transaction

HISTORY_BYTES = 2_000_000
"""Past this, a game's oldest changes are forgotten."""
_TRIMMED_EVERY_BYTES = 100_000
_TRIES = 20
_STEP_BACK_SECONDS = 0.01
"""Without a pause, a tab that has lost the race to another keeps losing it."""

_PLAYED = (
    "squares",
    "checkpoint",
    "history_at",
    "history_end",
    "history_bytes",
    "version",
    "senders",
    "device",
)
_IN_COMMON = ("squares", "history_bytes", "version", "senders", "elapsed_ms", "updated")
"""What a party's games have alike. Each has its own Undo and checkpoint."""
# In the order of the models' fields, as `from_db` needs. The others are fetched if they are ever used.
_GAME = (
    "id",
    "key",
    "puzzle_id",
    "is_shared",
    *_PLAYED,
    "elapsed_ms",
    "hints",
    "last_hint",
    "updated",
    "finished",
)
_PUZZLE = ("id", "link", "solution", "width", "height", "difficulty")
_JSON = [_GAME.index(field) for field in ("squares", "checkpoint", "senders", "hints")]
_READ = f"""
    SELECT {", ".join([*(f'g."{field}"' for field in _GAME), *(f'p."{field}"' for field in _PUZZLE)])}, s.id
    FROM game_game g
    JOIN game_storedpuzzle p ON p.id = g.puzzle_id
    JOIN game_device d ON d.player_id = g.player_id
    LEFT JOIN game_seat s ON s.game_id = g.id
    WHERE g."key" = %s AND d.digest = %s
"""
_WRITE = f"""
    UPDATE game_game SET {" = %s, ".join([*_PLAYED, "elapsed_ms", "updated"])} = %s
    WHERE id = %s AND version = %s AND elapsed_ms = %s AND is_shared = %s AND finished IS NULL
"""
_WRITE_AND_RECORD = f"WITH written AS ({_WRITE} RETURNING id) {RECORD} FROM written"
_WRITE_ANOTHERS = f"UPDATE game_game SET {' = %s, '.join(_IN_COMMON)} = %s WHERE id = %s"
_RESTACK = "UPDATE game_change SET stack = %s, stacked_at = %s WHERE game_id = %s AND name = %s"


def receive(key: str, delivery: Delivery) -> Batch:
    """Save the moves. Raises `Refusal`."""
    contested = None
    for failures in range(_TRIES):
        with parties.held(contested) if contested else nullcontext():
            if game := _read(key, delivery.device_digest):
                is_behind = recovery.is_behind(game, delivery)
                batch = plan_batch(game, recovery.with_lost_work(game, delivery) if is_behind else delivery)
                if not batch.changes_the_game or save(batch, delivery):
                    return batch
        if not game:
            key, delivery = find_or_make(key, delivery)
        elif game.is_shared:  # Against seven others, it could lose every race.
            contested = game.pk
        else:
            sleep(random() * failures * _STEP_BACK_SECONDS)
    raise OperationalError("a game kept changing while its moves were being saved")


def save(batch: Batch, delivery: Delivery) -> bool:
    """Write the batch, and bring `batch.game` up to date. False if the game has changed since it was read."""
    game, state = batch.game, batch.state
    rows = rows_of(batch, delivery.device)
    history_bytes = rows[-1].history_bytes if rows else game.history_bytes
    recorded = {played.move.name for played in batch.played}
    restacked = [(*place, game.pk, name) for name, place in batch.stackings.items() if name not in recorded]
    new: dict[str, Any] = {
        "squares": state.marks,
        "checkpoint": state.checkpoint,
        "history_at": batch.undoable,
        "history_end": batch.undoable + state.redoable,
        "history_bytes": history_bytes,
        "version": batch.version,
        "senders": list(batch.senders.items())[-MOST_SENDERS:],
        "device": delivery.device,
        "elapsed_ms": batch.elapsed_ms,
    }
    columns = {
        name: to_json(value) if isinstance(value, dict | list) else value for name, value in new.items()
    }
    columns["updated"] = to_time(delivery.arrived)
    values = [*columns.values(), game.pk, game.version, game.elapsed_ms, game.is_shared]
    trims = history_bytes // _TRIMMED_EVERY_BYTES > game.history_bytes // _TRIMMED_EVERY_BYTES
    hinted = [(played, played.move.hint) for played in batch.played if played.move.hint]
    is_plain = len(rows) == 1 and not (restacked or trims or hinted or batch.finished or game.is_shared)
    if is_plain and connection.vendor == "postgresql":  # One trip to the database, and not four.
        if is_saved := _changes_a_row(_WRITE_AND_RECORD, [*values, *rows[0]]):
            vars(game).update(new)
        return is_saved
    with write_transaction():
        seat, others = parties.lock(game.pk) if game.is_shared else parties.Locked()
        if not _changes_a_row(_WRITE, values):
            return False
        vars(game).update(new)
        for_each(_WRITE_ANOTHERS, ([*(columns[name] for name in _IN_COMMON), other] for other in others))
        for_each(RECORD, [*rows, *(row.for_another(other, seat) for other in others for row in rows)])
        for_each(_RESTACK, restacked)
        if trims:
            oldest = history_bytes - HISTORY_BYTES
            Change.objects.filter(game__in=[game.pk, *others], history_bytes__lt=oldest).delete()
        for played, hint in hinted:
            count_hint(game, *hint, played.position, played.elapsed_ms)
        if not batch.finished:
            return True
        ended = [game, *Game.objects.filter(pk__in=others)]
        for each in ended:
            finish(each, batch.finished)
    for each in ended:
        with if_writable():  # Or `prune` does it later.
            pack_history(each)
    return True


def _changes_a_row(statement: str, values: Sequence[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)


def _read(key: str, device_digest: str) -> Game | None:
    with connection.cursor() as cursor:
        cursor.execute(_READ, [key, device_digest])
        row = list(cursor.fetchone() or ())
    if not row:
        return None
    for index in _JSON:
        row[index] = row[index] and json.loads(row[index])
    game = Game.from_db(connection.alias, _GAME, row[: len(_GAME)])
    if game.finished:
        return Game.objects.select_related("puzzle").filter(pk=game.pk).first()
    game.puzzle = StoredPuzzle.from_db(connection.alias, _PUZZLE, row[len(_GAME) : -1])
    game.updated = game.updated.replace(tzinfo=game.updated.tzinfo or UTC)  # SQLite keeps no zone.
    game.seat = row[-1] and Seat.from_db(connection.alias, ["id"], row[-1:])
    return game
