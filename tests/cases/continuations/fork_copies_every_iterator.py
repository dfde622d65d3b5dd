import collections
import io
import itertools as it
import re

from pykont import fork

data = [3, 1, 4, 1, 5, 9]
makers = [
    lambda: list(data), lambda: tuple(data), lambda: "生成器 abc", lambda: b"bytes", lambda: bytearray(b"bytes"),
    lambda: set(data), lambda: frozenset(data), lambda: dict.fromkeys(data), lambda: dict(enumerate(data)).items(),
    lambda: dict(enumerate(data)).values(), lambda: range(9), lambda: range(2**70, 2**70 + 5), lambda: reversed(data),
    lambda: reversed(range(5)), lambda: reversed("abcd"), lambda: reversed(dict.fromkeys(data)), lambda: enumerate(data),
    lambda: zip(data, "abcd"), lambda: map(abs, data), lambda: filter(None, data), lambda: iter(list(data).pop, 3),
    lambda: collections.deque(data), lambda: collections.OrderedDict.fromkeys(data), lambda: io.StringIO("a\nb\nc\n"),
    lambda: (match[0] for match in re.finditer(r"\w", "a b c")), lambda: it.accumulate(data), lambda: it.batched(data, 2),
    lambda: it.chain(data, "ab"), lambda: it.chain.from_iterable(["ab", "cd"]), lambda: it.combinations(data, 2),
    lambda: it.combinations_with_replacement("abc", 2), lambda: it.compress(data, data), lambda: it.count(2.5),
    lambda: it.cycle("ab"), lambda: it.dropwhile(lambda n: n > 2, data), lambda: it.filterfalse(lambda n: n > 4, data),
    lambda: ((key, list(group)) for key, group in it.groupby(data, lambda n: n % 2)), lambda: it.islice(data, 1, None, 2),
    lambda: it.pairwise(data), lambda: it.permutations("abc"), lambda: it.product("ab", repeat=2), lambda: it.repeat(7, 4),
    lambda: it.starmap(pow, [(2, 3), (3, 2), (4, 2)]), lambda: it.takewhile(lambda n: n < 9, data),
    lambda: zip(*it.tee(iter(data))), lambda: it.zip_longest(data, "ab"),
]


def relay(source):
    for item in source:
        yield item


alike = 0
for number, make in enumerate(makers):
    g = relay(make())
    next(g)
    h = fork(g)
    ours, theirs = list(it.islice(g, 20)), list(it.islice(h, 20))
    if ours and ours == theirs:
        alike += 1
    else:
        print(number, ours, theirs)
print(alike, "of", len(makers))
