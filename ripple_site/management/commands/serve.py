import errno
import gc
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from multiprocessing import resource_tracker
from time import monotonic
from typing import Any

import psutil
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection, connections
from django.http.request import validate_host
from django.urls import get_resolver
from filelock import FileLock
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from ripple_site.database import fold_in_the_log, lent_connection
from solver.processes import exit_with_parent, start_module
from solver.workers.memory import give_back_what_is_free, keep_large_blocks_apart, share_one_heap
from solver.workers.queue import MOST_WAITING

THREADS = MOST_WAITING + 16
"""Enough that moves still find one while others wait for the worker. They are started as they are needed."""
_FIRST_PRUNE_SECONDS, _NEXT_PRUNE_SECONDS = 10, 24 * 3600
_PRUNE_WAITS_SECONDS, _PRUNE_ALONE_SECONDS = 3600, 10


class Command(BaseCommand):
    help = "Prepare the database, then serve the whole site, keep its shelves stocked, and prune it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets other devices in (default: 127.0.0.1)",
        )
        parser.add_argument("--port", default=8000, type=int, help="the port to listen on (default: 8000)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = _free_address(host, port)
        keep_large_blocks_apart()
        call_command("prepare")
        connections.close_all()  # A connection must not be shared with forked workers.
        give_back_what_is_free()
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Or each web process would start one of its own.
        server = Granian(
            "ripple_site.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=settings.WORKERS,
            blocking_threads=THREADS,
            backlog=4096,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.error,
        )
        self.stdout.write(f"Ripple is at {' and '.join(addresses_of(host, port))} (Ctrl-C stops it)")
        self.stdout.flush()
        # Granian would reload on SIGHUP. A closed terminal stops us, unless that is under `nohup`.
        # Then it must stay ignored, and not just handled, for that to pass to a process that is spawned.
        is_ignored = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        server.signal_handler_reload = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt  # type: ignore[method-assign, assignment]
        try:
            with _stocker(), _pruner():
                server.serve(target_loader=_load_in_web_process, wrap_loader=False)
        finally:
            fold_in_the_log()


def addresses_of(host: str, port: int) -> list[str]:
    """Where a browser finds us. On every interface, that is the machine's addresses on its networks."""
    names = _own_addresses(_family_of(host)) if host in ("0.0.0.0", "::") else []
    names = [name for name in map(_in_a_link, names) if validate_host(name, settings.ALLOWED_HOSTS)]
    return [f"http://{name}:{port}/" for name in names or [_in_a_link(host)]]


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (
        each for name, all_of_it in psutil.net_if_addrs().items() if name in running for each in all_of_it
    )
    addresses = (ip_address(each.address) for each in found if each.family == family)
    return [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]


def _in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _free_address(host: str, port: int) -> str:
    """The address to listen on, if the port is free. Granian would share it without a word."""
    if not 1 <= port <= 65535:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    try:
        with socket.create_server((host, port), family=_family_of(host)) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use on {host}. Choose another with --port.") from error
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}") from error


def _load_in_web_process() -> Any:
    exit_with_parent()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # It reaches every process, and the parent decides.
    keep_large_blocks_apart()  # Again, since from Python 3.14 we are not a fork.
    share_one_heap()
    # A move gives up the interpreter at every query, and would wait 5 ms each time behind a page being drawn.
    sys.setswitchinterval(0.0002)
    from ripple_site.wsgi import application

    if connection.vendor == "sqlite":
        with suppress(DatabaseError), lent_connection():
            connection.ensure_connection()  # It takes room to open, and the disk may fill before a request.
    get_resolver().check()  # Imports every view, so that the first player does not wait for that.
    gc.freeze()  # What is loaded by now stays for good, and a full collection need not look at it.
    return application


@contextmanager
def _stocker() -> Iterator[None]:
    if not settings.STOCKER:
        yield
        return
    with start_module("ripple_site", "keep_stocked", "--with-parent") as stocker:
        try:
            yield
        finally:
            stocker.terminate()


@contextmanager
def _pruner() -> Iterator[None]:
    """Run `prune` soon after the start and then daily, in a process that takes no memory in between."""
    is_over = threading.Event()

    def prune_daily() -> None:
        seconds = _FIRST_PRUNE_SECONDS
        while not is_over.wait(seconds):
            _prune(is_over)
            seconds = _NEXT_PRUNE_SECONDS

    (thread := threading.Thread(target=prune_daily, daemon=True)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join(3)


def _prune(is_over: threading.Event) -> None:
    """Not beside a picture, for the memory. But a long prune must not keep pictures waiting."""
    lock = FileLock(settings.SOLVER_LOCK_FILE)
    with suppress(OSError):
        lock.acquire(_PRUNE_WAITS_SECONDS)
    with start_module("ripple_site", "prune", "--with-parent") as pruner:
        until = monotonic() + _PRUNE_ALONE_SECONDS
        while pruner.poll() is None and not is_over.wait(0.2):
            if monotonic() > until:
                lock.release()
    lock.release()
