"""/healthz: whether a move could be saved just now."""

import logging
from collections.abc import Callable

from django.apps import apps
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from game.transactions import write_transaction
from ripple_site.database import is_disk_full, start_afresh
from ripple_site.models import Usage

logger = logging.getLogger(__name__)


def health_check(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Answer /healthz ahead of all else, since a load balancer asks by address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        fault = _fault()
        headers = {"Cache-Control": "no-store", "Content-Type": "text/plain"}
        return HttpResponse(f"{fault or 'ok'}\n", status=503 if fault else 200, headers=headers)

    return middleware


def _fault() -> str | None:
    try:
        if is_disk_full():
            return "disk full"
        with write_transaction(), connection.cursor() as cursor:
            for model in apps.get_app_config("game").get_models():
                cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE 1 = 0")  # It waits for any lock.
            probe = Usage(key="health", expires=timezone.now())
            Usage.objects.bulk_create(
                [probe], update_conflicts=True, unique_fields=["key"], update_fields=["expires"]
            )
    except (DatabaseError, InterfaceError, OSError) as error:
        logger.error("The database is unavailable: %s", error)
        start_afresh()
        return "database unavailable"
    return None
