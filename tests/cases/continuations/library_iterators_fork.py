"""A fork has its own copy of every library iterator and container that the generator holds."""

import collections
import functools
import heapq
import itertools as it

from pykont import fork

Pair = collections.namedtuple("Pair", "a b")


def relay(make):
    seen, recent, groups = collections.Counter(), collections.deque(maxlen=2), collections.defaultdict(list)
    show = functools.cache(functools.partial(str))
    for item in it.islice(make(), 6):
        seen["items"] += 1
        recent.append(item)
        groups[0].append(Pair(item, show(len(recent))))
        yield repr((seen, recent, groups))


makers = [
    it.count, lambda: it.cycle("ab"), lambda: it.accumulate(range(9)), lambda: it.batched(range(9), 2),
    lambda: it.chain("ab", "cd"), lambda: it.pairwise(range(9)), lambda: it.zip_longest("abcd", "x"),
    lambda: it.product("ab", "cd"), lambda: it.permutations("abc"), lambda: it.combinations("abcd", 2),
    lambda: zip(*it.tee(range(9))), lambda: heapq.merge([1, 3], [2, 4]), lambda: collections.deque("abcd"),
    lambda: (item for _, group in it.groupby("aaabb") for item in group),
]
for make in makers:
    original = relay(make)
    next(original)
    twin = fork(original)
    print(list(twin) == list(original) == list(relay(make))[1:])
