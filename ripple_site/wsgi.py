import os
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any

from django.core.wsgi import get_wsgi_application
from django.db import connection

from ripple_site.database import lent_connection, use_pool
from ripple_site.gate import Gate
from ripple_site.limits.uploads import WATCHED_BYTES, WatchedBody

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ripple_site.settings")

_MOST_BYTES_HEARD, _PIECE = 2**26, 2**16

_django = get_wsgi_application()
use_pool()
_gate = Gate(lanes=2 if connection.vendor == "postgresql" else 1)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    if (length := _length(environ)) <= WATCHED_BYTES:
        return _respond(environ, start_response, length)
    body = environ["wsgi.input"] = WatchedBody(environ["wsgi.input"], length)
    return body.outlasted_by(_respond(environ, start_response, length))


def _respond(environ: dict[str, Any], start_response: Any, length: int) -> Iterable[bytes]:
    """Hands over a whole response as a list, which a server can send in one go and not as a stream."""
    with _gate.passing(), lent_connection():
        response: Any = _django(environ, start_response)
        if getattr(response, "streaming", True):
            return response  # type: ignore[no-any-return]
        response.close()
    # Other servers hand over their socket, on which a read past the end would wait for ever.
    is_granian = environ.get("SERVER_SOFTWARE") == "Granian"
    if response.status_code >= 400 and is_granian and 0 < length <= _MOST_BYTES_HEARD:
        _hear_out(environ["wsgi.input"])
    return [response.content]


def _length(environ: dict[str, Any]) -> int:
    """The length of the body. One that comes in chunks is taken for as long as we would listen."""
    if (length := environ.get("CONTENT_LENGTH", "")).isdecimal():
        return int(length)
    return _MOST_BYTES_HEARD if "HTTP_TRANSFER_ENCODING" in environ else 0


def _hear_out(body: IO[bytes]) -> None:
    """Read the rest of a refused body, or the connection is reset before the client sees why."""
    with suppress(OSError):
        for _ in range(_MOST_BYTES_HEARD // _PIECE):
            if not body.read(_PIECE):
                break
