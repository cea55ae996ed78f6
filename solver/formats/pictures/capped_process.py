"""The child's side of `capped.py`: take one job on standard input, and answer on standard output."""

import gc
import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from solver.engine.puzzle import PuzzleError
from solver.language.translation import translate_with
from solver.processes import WORKER_NICENESS, lower_priority

_RESERVED_MEGABYTES = 600
"""Libraries set aside much that they never touch, and the kernel's limit counts that too."""


class Parent:
    """Stands in for the translations, which only the parent has."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # A decoder may print.
        self.heard: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self.heard.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # The parent has gone.

    def tell(self, subject: str, value: Any) -> Any:
        pickle.dump((subject, value), self._pipe)
        self._pipe.flush()
        return self.heard.get()

    def gettext(self, *message: Any) -> Any:
        return self.tell("gettext", message)

    def ngettext(self, *message: Any) -> Any:
        return self.tell("ngettext", message)

    def pgettext(self, *message: Any) -> Any:
        return self.tell("pgettext", message)


def _set_limits(megabytes: int) -> None:
    """Have the kernel stop us even if the parent's watch is held up, and write no picture to a core file."""
    if sys.platform == "linux":
        import resource

        most = (megabytes + _RESERVED_MEGABYTES) * 2**20
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # There is a lower limit already.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _outcome(parent: Parent) -> tuple[str, Any]:
    job, data, options = parent.heard.get()
    next_page = partial(parent.tell, "next page")
    try:
        from solver.formats.pictures import scanning

        return "result", getattr(scanning, job)(data, **options, on_next_page=next_page)
    except PuzzleError as error:
        return "refusal", str(error)
    except MemoryError:
        return "memory", None
    except Exception:
        return "fault", traceback.format_exc()


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or it sets memory aside for every core.
    _set_limits(int(sys.argv[1]))
    lower_priority(WORKER_NICENESS)
    gc.disable()
    translate_with(parent := Parent())
    parent.tell(*_outcome(parent))
