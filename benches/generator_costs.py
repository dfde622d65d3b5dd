"""Measure what one resume and one suspended generator cost, on whichever interpreter runs this."""

import time
import tracemalloc
from collections.abc import Callable, Iterator

RESUMES = 2_000_000
GENERATORS = 100_000


def countdown(n: int) -> Iterator[int]:
    while n > 0:
        yield n
        n -= 1


def delegating(depth: int) -> Iterator[int]:
    yield from delegating(depth - 1) if depth > 1 else countdown(RESUMES)


def by_for(generator: Iterator[int]) -> None:
    for _ in generator:
        pass


def by_next(generator: Iterator[int]) -> None:
    for _ in range(RESUMES):
        next(generator)


def nanoseconds(drive: Callable[[Iterator[int]], None], depth: int) -> float:
    generator = delegating(depth) if depth else countdown(RESUMES)
    started = time.process_time()
    drive(generator)
    return (time.process_time() - started) * 1e9 / RESUMES


def suspended_bytes() -> float:
    kept: list[Iterator[int] | None] = [None] * GENERATORS
    tracemalloc.start()
    before = tracemalloc.get_traced_memory()[0]
    for index in range(GENERATORS):
        kept[index] = generator = countdown(3)
        next(generator)
    return (tracemalloc.get_traced_memory()[0] - before) / GENERATORS


for label, drive, depth in [("for", by_for, 0), ("next()", by_next, 0), ("for, through 10 yield froms", by_for, 10)]:
    print(f"{min(nanoseconds(drive, depth) for _ in range(5)):6.1f} ns a resume by {label}")
print(f"{suspended_bytes():6.0f} bytes a suspended generator")
