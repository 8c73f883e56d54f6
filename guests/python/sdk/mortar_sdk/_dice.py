"""Python's own generator would start from the same seed after every reload, so the host's takes its place."""

import random
from typing import Any, cast

from wit_world.imports import random as host


class HostRandom(random.Random):
    def random(self) -> float:
        return (host.next() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 64):
            bits = bits << 64 | host.next()
        return bits & ((1 << k) - 1)


def use_the_hosts() -> None:
    """The module's functions are methods of one generator, so this also reaches those that are already imported."""
    shared = cast(Any, random.randint).__self__
    shared.__class__ = HostRandom
    vars(random).update(random=shared.random, getrandbits=shared.getrandbits)
