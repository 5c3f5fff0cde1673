"""A cache for what a program can make as large as it likes, and that outlives its run."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")

_ENTRY_BYTES = 200


class SizedCache(Generic[T]):
    """The least recently used values go first. `weigh` gives a value's bytes, with those of its key."""

    def __init__(self, capacity: int, weigh: Callable[[T], int]) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._values: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if known := self._values.get(key):
                self._values.move_to_end(key)
                return known[0]
        value = compute()
        size = self._weigh(value) + _ENTRY_BYTES
        with self._lock:
            if key not in self._values and size <= self._capacity:
                self._values[key] = value, size
                self._size += size
            while self._size > self._capacity:
                self._size -= self._values.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._size = 0
