"""What several views need of a request."""

from django.http import HttpRequest
from django.views.decorators.http import require_http_methods

require_page = require_http_methods(["GET", "HEAD", "POST"])


def small_number(text: str | None) -> int | None:
    """A square, a number or an index from a form or an address, or None if it is not one."""
    return int(text) if text and text.isdecimal() and len(text) <= 4 else None


def is_a_move(request: HttpRequest) -> bool:
    """For middleware, which runs before the route is known."""
    return request.path.endswith("/moves/")
