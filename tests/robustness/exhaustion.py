"""Uses up all the memory that it is allowed, in several ways, and carries on each time."""

from collections.abc import Callable


def one_large_list() -> None:
    [0] * 300_000_000


def doubling_text() -> None:
    text = "ab"
    while True:
        text += text


def many_small_objects() -> None:
    chain: object = None
    row = [0] * 2000
    while True:
        chain = [chain, row.copy()]


ways: list[Callable[[], None]] = [one_large_list, doubling_text, many_small_objects]
for way in ways:
    try:
        way()
    except MemoryError:
        continue
    raise AssertionError(f"{way.__name__} found room")
