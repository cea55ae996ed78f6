"""Large pictures are held in memory, so a web process takes in only so many bytes of them at once."""

import threading
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from ripple_site.errors import try_again
from solver.workers.pool import LONGEST_WAIT, waiting
from solver.workers.queue import SolverBusy


class UploadRoom:
    """Comes before whatever reads the body, so that a picture waits in the sender's memory, not ours."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._changed = threading.Condition()
        self._free: int = settings.FILE_UPLOAD_MAX_MEMORY_SIZE

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return self.get_response(request)
        size = int(length)
        try:
            with waiting(), self._changed:
                if not self._changed.wait_for(lambda: size <= self._free, LONGEST_WAIT):
                    raise SolverBusy
                self._free -= size
        except SolverBusy:
            return try_again(request, gettext("We are busy with other people’s pictures. Try again soon."))
        try:
            return self.get_response(request)
        finally:
            with self._changed:
                self._free += size
                self._changed.notify_all()
