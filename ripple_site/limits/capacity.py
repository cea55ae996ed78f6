import threading

from solver.workers.pool import LONGEST_WAIT


class Capacity:
    """Room for only so much at once."""

    def __init__(self, size: int, most_waiting: int) -> None:
        self._changed = threading.Condition()
        self._free, self._most_waiting, self._waiting = size, most_waiting, 0

    @property
    def is_wanted(self) -> bool:
        return self._waiting > 0

    def take(self, amount: int) -> bool:
        """Wait for room, and take it. False if too many are waiting, or none comes in time."""
        with self._changed:
            if amount > self._free and self._waiting < self._most_waiting:
                self._waiting += 1
                self._changed.wait_for(lambda: amount <= self._free, LONGEST_WAIT)
                self._waiting -= 1
            if has_room := amount <= self._free:
                self._free -= amount
            return has_room

    def give_back(self, amount: int) -> None:
        with self._changed:
            self._free += amount
            self._changed.notify_all()
