import collections
from collections import abc


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


names = """AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine Generator
Hashable Iterable Iterator Reversible Sized ItemsView KeysView Mapping MappingView MutableMapping MutableSequence
MutableSet Sequence Set ValuesView""".split()


async def stream():
    yield


async def task():
    pass


pending = task()
for sample in (
    1,
    "",
    b"",
    bytearray(),
    (),
    [],
    {},
    set(),
    frozenset(),
    range(1),
    {}.keys(),
    {}.values(),
    {}.items(),
    iter([]),
    (x for x in ()),
    stream(),
    pending,
    len,
    collections.deque(),
    vars(int),
    collections.OrderedDict(),
    map(abs, ()),
):
    print(type(sample).__name__, *[name for name in names if isinstance(sample, getattr(abc, name))])
pending.close()
for name in names:
    cls = getattr(abc, name)
    print(cls, [base.__name__ for base in cls.__bases__], sorted(cls.__abstractmethods__))
show(lambda: (abc.Iterator[int], abc.Callable[[int], str], abc.Mapping[str, int]))
show(lambda: abc.Iterator())
