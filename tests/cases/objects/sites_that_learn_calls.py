# Each call is made several times at one place, so that what the place has learnt is used, and then goes out of date.
import collections
import math
import types


def attempt(action):
    try:
        return action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def often(action):
    results = [attempt(action) for _ in range(4)]
    assert all(result == results[0] for result in results), results
    print(results[0])


def spread(a, b=2, /, c=3, *, d=4):
    return a, b, c, d


few, named = lambda: spread("a long string"), lambda: spread(1, d=[5], c=(6,))
for defaults, keyword_defaults in [((2, 3), {"d": 4}), ((7, 8, 9), {"d": 0}), ((8,), {"d": 1}), ((2, 3), {}), (None, None)]:
    spread.__defaults__, spread.__kwdefaults__ = defaults, keyword_defaults
    often(few)
    often(named)


class Point:
    def __init__(self, x=0, y=0):
        self.at = x, y

    def __eq__(self, other):
        return self.at == other.at

    def __repr__(self):
        return f"Point{self.at}"

    def __del__(self):
        if not hasattr(self, "at"):
            print("one was never initialised")

    def method(self, x, y=5):
        return "method", x, y

    @classmethod
    def made(cls, y, x=6):
        return cls.__name__, x, y

    @staticmethod
    def fixed(x=7, y=8):
        return "fixed", x, y


def captures(x, y=1):
    return (lambda: x + y)()


def generates(x=1, y=2):
    yield x, y


callees = [
    Point, Point().method, Point.made, Point.fixed, captures, generates, lambda y: y, lambda x, y, /: 0, lambda: 0,
    lambda x, z: 0, lambda *a, **k: (a, k), types.MethodType(lambda x, y=9: (x, y), "self"), [3, 1].index, math.sqrt,
    "{}{y}".format, Point,
]
shown = lambda result: list(result) if isinstance(result, types.GeneratorType) else result
holder = types.ModuleType("holder")
for callee in callees:
    holder.callee = callee
    often(lambda: shown(callee(1)))
    often(lambda: shown(callee(1, y=2)))
    often(lambda: shown(holder.callee(1)))
    often(lambda: shown(holder.callee(y=2, x=1)))

Point.__init__.__defaults__ = None
often(lambda: Point(1))

# A bound built-in keeps its receiver alive while it runs.
for _ in range(4):
    extend = [].extend

    def items():
        global extend
        yield 1
        del extend
        yield 2

    extend(items())

kind = lambda value: type(value)
print([kind(value).__name__ for value in (1, "a", 2.0, None, Point, Point(1, 2), collections.deque())])
type = lambda value: "replaced"
print(kind(1))
