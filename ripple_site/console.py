"""Output for a console or a file whose encoding lacks some of our characters."""

import codecs
import io
import sys

_LOOKALIKES = {
    **dict.fromkeys("┌┐┬└┘┴├┤┼╶╴╷╵", "+"),
    **dict.fromkeys("“”", '"'),
    "─": "-",
    "│": "|",
    "·": ".",
    "×": "x",
    "’": "'",
    "…": "...",
}


def use_lookalikes() -> None:
    codecs.register_error("lookalikes", _lookalikes)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalikes")


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(
        _LOOKALIKES.get(letter, "?") for letter in error.object[error.start : error.end]
    ), error.end
