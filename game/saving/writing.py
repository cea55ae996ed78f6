"""Getting moves into the database.

A game is read with no lock, and written only if it is still as it was read. This is the busiest path by far,
and the ORM would spend longer building these queries than all the rest of a move takes, so they are SQL.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from random import random
from time import sleep
from typing import Any

from django.db import OperationalError, connection

from game.models import Change, Game, StoredPuzzle
from game.saving import recovery
from game.saving.batches import MOST_SENDERS, Batch, plan_batch
from game.saving.deliveries import Delivery
from game.saving.finding import find_or_make
from game.saving.finishing import finish, pack_history
from game.saving.hints_taken import count_hint
from game.transactions import if_writable, write_transaction

HISTORY_BYTES = 2_000_000
"""Past this, a game's oldest changes are forgotten."""
_TRIMMED_EVERY_BYTES = 100_000
_ROW_BYTES = 100
"""What a change takes apart from its squares."""
_TRIES = 20
_STEP_BACK_SECONDS = 0.01
"""Without a pause, a tab that has lost the race to another keeps losing it."""

# In the order of the models' fields, as `from_db` needs. The others are fetched if they are ever used.
_PLAYED = ("squares", "checkpoint", "history_at", "history_end", "history_bytes", "version", "senders")
_GAME = ("id", "key", "puzzle_id", *_PLAYED, "elapsed_ms", "hints", "last_hint", "finished")
_PUZZLE = ("id", "link", "solution", "width", "height", "difficulty")
_JSON = [_GAME.index(field) for field in ("squares", "checkpoint", "senders", "hints")]
_READ = f"""
    SELECT {", ".join([*(f'g."{field}"' for field in _GAME), *(f'p."{field}"' for field in _PUZZLE)])}
    FROM game_game g
    JOIN game_storedpuzzle p ON p.id = g.puzzle_id
    JOIN game_device d ON d.player_id = g.player_id
    WHERE g."key" = %s AND d.digest = %s
"""
_WRITE = """
    UPDATE game_game
    SET squares = %s, checkpoint = %s, history_at = %s, history_end = %s, history_bytes = %s, version = %s,
        senders = %s, elapsed_ms = %s, updated = %s
    WHERE id = %s AND version = %s AND elapsed_ms = %s AND finished IS NULL
"""
_RECORD = """
    INSERT INTO game_change
        (game_id, position, name, action, device, made, elapsed_ms, squares, stack, stacked_at, history_bytes)
    SELECT %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s
"""
_WRITE_AND_RECORD = f"WITH written AS ({_WRITE} RETURNING id) {_RECORD} FROM written"
_RESTACK = "UPDATE game_change SET stack = %s, stacked_at = %s WHERE game_id = %s AND name = %s"


def receive(key: str, delivery: Delivery) -> Batch:
    """Save the moves. Raises `Refusal`."""
    for failures in range(_TRIES):
        if not (game := _read(key, delivery.device_digest)):
            key, delivery = find_or_make(key, delivery)
            continue
        whole = recovery.with_lost_work(game, delivery) if recovery.is_behind(game, delivery) else delivery
        batch = plan_batch(game, whole)
        if not batch.changes_the_game or save(batch, delivery):
            return batch
        sleep(random() * failures * _STEP_BACK_SECONDS)
    raise OperationalError("a game kept changing while its moves were being saved")


def save(batch: Batch, delivery: Delivery) -> bool:
    """Write the batch, and bring `batch.game` up to date. False if the game has changed since it was read."""
    game, state = batch.game, batch.state
    rows, history_bytes = _rows(batch, delivery.device)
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
        "elapsed_ms": batch.elapsed_ms,
    }
    values = [value if value is None or isinstance(value, int) else _json(value) for value in new.values()]
    values += [_time(delivery.arrived), game.pk, game.version, game.elapsed_ms]
    trims = history_bytes // _TRIMMED_EVERY_BYTES > game.history_bytes // _TRIMMED_EVERY_BYTES
    hinted = [(played, played.move.hint) for played in batch.played if played.move.hint]
    is_plain = len(rows) == 1 and not (restacked or trims or hinted or batch.finished)
    if is_plain and connection.vendor == "postgresql":  # One trip to the database, and not four.
        if is_saved := _changes_a_row(_WRITE_AND_RECORD, [*values, *rows[0]]):
            vars(game).update(new)
        return is_saved
    with write_transaction():
        if not _changes_a_row(_WRITE, values):
            return False
        vars(game).update(new)
        _for_each(_RECORD, rows)
        _for_each(_RESTACK, restacked)
        if trims:
            Change.objects.filter(game=game, history_bytes__lt=history_bytes - HISTORY_BYTES).delete()
        for played, hint in hinted:
            count_hint(game, *hint, played.position, played.elapsed_ms)
        if batch.finished:
            finish(game, batch.finished)
    if batch.finished:
        with if_writable():  # Or `prune` does it later.
            pack_history(game)
    return True


def _changes_a_row(statement: str, values: Sequence[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)


def _for_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)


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
    game.puzzle = StoredPuzzle.from_db(connection.alias, _PUZZLE, row[len(_GAME) :])
    return game


def _rows(batch: Batch, device: str) -> tuple[list[tuple[Any, ...]], int]:
    """The changes to record, and the bytes that the game's history has taken with them."""
    rows, total = [], batch.game.history_bytes
    for position, move, made, elapsed_ms, squares in batch.played:
        text = _json(squares)
        total += _ROW_BYTES + len(text)
        stack, stacked_at = batch.stackings.get(move.name, ("", 0))
        what = (move.name, move.do, device, _time(made), elapsed_ms, text)
        rows.append((batch.game.pk, position, *what, stack, stacked_at, total))
    return rows, total


_json = json.JSONEncoder(separators=(",", ":")).encode


def _time(moment: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(moment)
