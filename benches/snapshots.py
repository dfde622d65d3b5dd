"""Run with pykont: what a snapshot costs when a few small locals change beside large immutable ones.

The time is that of the median batch, and includes the step.
"""

import time
import tracemalloc
from collections.abc import Iterator

from pykont import snapshot  # type: ignore[import-not-found]

BATCH = 1000
BATCHES = 9


def worker(text: str, numbers: tuple[int, ...]) -> Iterator[int]:
    step, total, ratio = 0, 0, 0.0
    while True:
        step += 1
        total += numbers[step % len(numbers)]
        ratio = total / len(text)
        yield int(ratio)


def measure(start: int) -> None:
    generator = worker("x" * 10_000_000, tuple(range(1_000_000)))
    for _ in range(start):
        next(generator)
    started = time.perf_counter()
    kept = [snapshot(generator)]
    first = time.perf_counter() - started

    times = []
    tracemalloc.start()
    for _ in range(BATCHES):
        started = time.perf_counter()
        for _ in range(BATCH):
            next(generator)
            kept.append(snapshot(generator))
        times.append(time.perf_counter() - started)
    seconds, size = sorted(times)[BATCHES // 2], tracemalloc.get_traced_memory()[0] / BATCHES
    tracemalloc.stop()
    print(f"step {start:>9,}: {seconds / BATCH * 1e9:.0f} ns and {size / BATCH:.0f} bytes each", end="")
    print(f" (the first, which looks through the tuple once, {first * 1e6:.0f} µs)")


measure(10)
measure(1_000_000)
