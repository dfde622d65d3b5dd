import collections
import contextlib
import dataclasses
import gc
import heapq
import inspect
import reprlib
import typing
import warnings
from array import array

print(collections.abc.Iterator)
print(reprlib.repr(array("d", range(10))), reprlib.repr(array("i")))

merged = heapq.merge([1, 3], [2])
print(inspect.isgenerator(merged), merged.__name__, next(merged), merged.close(), list(merged))

gc.set_threshold(0)
print(gc.isenabled(), gc.get_threshold()[0], len(gc.get_count()))
gc.set_threshold(700, 9)
print(gc.get_threshold()[:2])


class Result(typing.NamedTuple):
    count: int
    average: float = 0.0


@contextlib.contextmanager
def managed(size, unit="m", *rest):
    yield


print(inspect.signature(Result), inspect.getcallargs(managed.__wrapped__, 1) == {"size": 1, "unit": "m", "rest": ()})
print(managed(1).func.__name__, managed(1).args, managed(1, unit="s").kwds)


@dataclasses.dataclass
class Tally:
    name: str
    total: int = dataclasses.field(default=0, init=False)


print(Tally("a"), vars(Tally("a")))


async def unused():
    pass


with warnings.catch_warnings(record=True, action="always") as seen:
    coroutine = unused()
    coroutine.cr_frame.clear()
print([str(warning.message) for warning in seen])
