"""Keeps glibc from holding on to memory that we have freed. With another C library, these do nothing."""

import ctypes
import platform

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Each thread would get a heap of its own, and keep the most that it had ever needed."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_what_is_free() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
