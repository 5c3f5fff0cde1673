"""What the operating system knows of this process's memory."""

import ctypes
import mmap
import os

_MAP_FIXED = 0x10  # on Linux and macOS alike
_mmap = ctypes.CDLL(None).mmap
_mmap.restype = ctypes.c_void_p
_mmap.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_int64


def discard(address: int, size: int) -> None:
    """Put untouched pages of zeros in the place of these. That costs next to nothing for those never used."""
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _MAP_FIXED
    if _mmap(address, size, mmap.PROT_READ | mmap.PROT_WRITE, flags, -1, 0) != address:
        raise MemoryError


def resident() -> int:
    """The bytes that the process really occupies; 0 on a system without /proc."""
    try:
        file = os.open("/proc/self/statm", os.O_RDONLY)
    except OSError:
        return 0
    try:
        return int(os.read(file, 100).split()[1]) * mmap.PAGESIZE
    finally:
        os.close(file)
