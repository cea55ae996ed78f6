import os
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

from ripple_site.database import lent_connection, use_pool
from ripple_site.gate import Gate

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ripple_site.settings")

_django = get_wsgi_application()
use_pool()
_gate = Gate()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """Hands over a whole response as a list, which a server can send in one go and not as a stream."""
    with _gate.passing(), lent_connection():
        response: Any = _django(environ, start_response)
        if getattr(response, "streaming", True):
            return response  # type: ignore[no-any-return]
        response.close()
        return [response.content]
