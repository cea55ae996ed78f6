import os
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connection

from ripple_site.database import lent_connection, use_pool
from ripple_site.gate import Gate

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ripple_site.settings")

_MOST_BYTES_HEARD, _PIECE = 2**26, 2**16

_django = get_wsgi_application()
use_pool()
_gate = Gate(lanes=2 if connection.vendor == "postgresql" else 1)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """Hands over a whole response as a list, which a server can send in one go and not as a stream."""
    with _gate.passing(), lent_connection():
        response: Any = _django(environ, start_response)
        if getattr(response, "streaming", True):
            return response  # type: ignore[no-any-return]
        response.close()
    if response.status_code >= 400:
        _hear_out(environ)
    return [response.content]


def _hear_out(environ: dict[str, Any]) -> None:
    """Read the rest of a refused body, or the connection is reset before the client sees why."""
    length = environ.get("CONTENT_LENGTH", "")
    is_worth_it = (
        int(length) <= _MOST_BYTES_HEARD if length.isdecimal() else "HTTP_TRANSFER_ENCODING" in environ
    )
    # Other servers hand over their socket, on which a read past the end would wait for ever.
    if is_worth_it and environ.get("SERVER_SOFTWARE") == "Granian":
        for _ in range(_MOST_BYTES_HEARD // _PIECE):
            if not environ["wsgi.input"].read(_PIECE):
                break
