"""What every request passes through."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from whitenoise.middleware import WhiteNoiseMiddleware

from game.play.protocol import HEADER, PROTOCOL
from ripple_site.database import start_afresh
from ripple_site.errors import problem, try_again
from solver.workers.pool import WorkerLost
from solver.workers.queue import SolverBusy

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class _Unpadded(GZipMiddleware):
    """For static files. Django's random padding is there to hide secrets, and they have none."""

    max_random_bytes = 0


class Compression(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.streaming:
            return _Unpadded(self.get_response).process_response(request, response)
        fits_one_packet = len(response.content) < 1000
        return response if fits_one_packet else super().process_response(request, response)


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> Any:
        """Compressing a file marks its ETag as weak, and WhiteNoise would not know it when it came back."""
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response = WhiteNoiseMiddleware.serve(static_file, request)
        response["X-Content-Type-Options"] = "nosniff"
        return response


def security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response[HEADER] = PROTOCOL
        # Pages hold a player's own game or token.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def wrong_method_page(get_response: Handler) -> Handler:
    """A form's address stays in the address bar, so people do come back to one. Django's 405 is blank."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405:
            message = gettext(
                "This address only answers a button on one of our pages. Go back, and press it again."
            )
            response.content = problem(request, 405, gettext("Nothing to show"), message).content
        return response

    return middleware


class PassingTrouble(MiddlewareMixin):
    """Faults that mend by themselves get a 503, after which a game's page sends its moves again."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, WorkerLost):
            logger.error("A worker died or hung, and has been replaced.")
            return try_again(
                request, gettext("The solver stopped part of the way through. Please try again.")
            )
        if isinstance(exception, SolverBusy):
            return try_again(
                request, gettext("The solver is busy with other people’s puzzles. Try again soon.")
            )
        # PostgreSQL raises InternalError for a write to a read-only server.
        if not isinstance(exception, OperationalError | InterfaceError | InternalError):
            return None
        logger.error("The database is unavailable: %s", exception)
        start_afresh()
        return try_again(request, gettext("We can’t reach our database just now. Try again soon."))
