"""heapq.merge. Lessons show it as a generator, so one stands in front of the native iterator that does the work."""

__name__ = "heapq"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    _Merge: Callable[..., Iterator[Any]]


def merge(*iterables: Iterable[Any], key: Callable[[Any], Any] | None = None, reverse: bool = False) -> Iterator[Any]:
    """Merge sorted iterables lazily into one sorted stream."""
    for item in _Merge(iterables, key, reverse):  # noqa: F821
        yield item
