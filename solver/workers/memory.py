"""Keeps glibc from holding on to memory that we have freed. With another C library, these do nothing."""

import ctypes
import platform

_M_ARENA_MAX, _M_MMAP_THRESHOLD = -8, -3
_LARGE_BYTES = 128 * 1024
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Each thread would get a heap of its own, and keep the most that it had ever needed."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def keep_large_blocks_apart() -> None:
    """Once it has freed a large block, glibc would put the next ones in the heap, where they leave holes."""
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)


def give_back_what_is_free() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
