"""Weighing every row that a request adds to the game's tables as it is written, so that none is missed."""

from collections.abc import Callable, Sequence
from typing import Any

from ripple_site.limits.accounts import Account

_ROW_BYTES = 100
"""A row's numbers, and its entries in indexes."""
_SHORT_TEXT, _COPIES_OF_LONG_TEXT = 64, 3
"""What a move writes is stored in its history, and again in its game's board and checkpoint."""
_ALWAYS_ALLOWED = "game_tombstone"
"""Deleting frees more than it takes."""


class StorageSpent(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Scales:
    """A wrapper for Django's queries, which refuses new rows once any of these accounts may store no more."""

    def __init__(self, *accounts: Account) -> None:
        self._accounts, self.bytes = accounts, 0

    def __call__(self, execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        before, _, table = sql.partition("INTO ")
        if (table := table.lstrip('"')).startswith("game_"):
            wait = max(account.wait_to_store() for account in self._accounts)
            if wait > 0 and not table.startswith(_ALWAYS_ALLOWED):
                raise StorageSpent(wait)
            self.bytes += sum(map(_bytes_of, values if many else [values[before.count("%s") :]]))
        return execute(sql, values, many, context)


def _bytes_of(row: Sequence[Any]) -> int:
    sizes = (len(value) for value in row if isinstance(value, str))
    return _ROW_BYTES + sum(size if size <= _SHORT_TEXT else size * _COPIES_OF_LONG_TEXT for size in sizes)
