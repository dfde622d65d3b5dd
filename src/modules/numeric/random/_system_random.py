"""random.SystemRandom."""

import os
from random import Random


class SystemRandom(Random):
    """Random numbers from the operating system. They cannot be seeded or repeated."""

    __module__ = "random"

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(os.urandom(k // 8 + 1)) % (1 << k)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def seed(self, *args: object, **kwargs: object) -> None:
        """Does nothing."""

    def getstate(self, *args: object) -> tuple[int, ...]:
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate  # type: ignore[assignment]
