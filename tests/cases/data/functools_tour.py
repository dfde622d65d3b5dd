from collections.abc import Sequence
from functools import *


def show(*args, **keywords):
    """Gives its arguments back."""
    return args, keywords


bound = partial(partial(show, 1, a=1), Placeholder, 3, b=2)
print(bound(2, 4, a=0), bound.args, bound.keywords, partial(int, base=2), reduce(max, [], initial=5))
wrapper = wraps(show)(lambda: None)
print(wrapper.__name__, wrapper.__doc__, wrapper.__wrapped__ is show, sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))


@lru_cache(maxsize=2)
def noisy(value):
    print("computing", value)


for value in (1, 2, 1, 3, 2, 3):
    noisy(value)
fib = cache(lambda n: n if n < 2 else fib(n - 1) + fib(n - 2))
print(noisy.cache_info(), noisy.cache_parameters(), noisy.__name__, fib(80), fib.cache_info())


@total_ordering
class Size:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __gt__(self, other):
        return self.n > other.n

    @cached_property
    def square(self):
        print("once")
        return self.n**2

    scaled = partialmethod(lambda self, by: self.n * by, 10)


a = Size(3)
print([(a < b, a <= b, a >= b) for b in map(Size, (2, 3, 4))], a.square, a.square, vars(a), a.scaled())
kind = singledispatch(lambda value: "other")
kind.register(Sequence, lambda value: "sequence")
kind.register(str)(lambda value: "text")


@kind.register
def _(value: int | float):
    return "number"


print([kind(value) for value in (True, 1.5, "s", [], None)])
