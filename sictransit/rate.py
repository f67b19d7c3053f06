"""Counts requests in this process's memory, so the limit costs no query."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable


class Buckets:
    """A token bucket for each key. Past `most` keys, the one idle longest is forgotten."""

    def __init__(self, most: int = 20_000, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        self._clock = clock
        self._lock = threading.Lock()
        self._levels: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def take(self, key: Hashable, per_second: float, burst: float) -> bool:
        with self._lock:
            now = self._clock()
            tokens, then = self._levels.pop(key, (burst, now))
            tokens = min(burst, tokens + (now - then) * per_second)
            allowed = tokens >= 1
            self._levels[key] = (tokens - allowed, now)
            if len(self._levels) > self._most:
                self._levels.popitem(last=False)
            return allowed
