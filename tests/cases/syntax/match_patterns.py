from collections import defaultdict, deque, namedtuple


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Colour:
    RED = 7


Pair = namedtuple("Pair", "left right")


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 1 | -2 | 1.5 | 2 + 3j | "a" "b" | b"c":
            return "literal"
        case Colour.RED:
            return "red"
        case int(n) if n > 100:
            return f"large {n}"
        case Pair(0, right=r):
            return f"pair {r}"
        case []:
            return "empty"
        case [x] | [0, x]:
            return f"one {x}"
        case ["go", ("up" | "down") as way, *more]:
            return f"go {way} {more}"
        case first, *_, last:
            return f"ends {first} {last}"
        case {"kind": "box", "size": [w, h], **rest}:
            return f"box {w * h} {rest}"
        case {"kind": kind}:
            return f"kind {kind}"
        case Point(0, 0):
            return "origin"
        case Point(x, y=Point(a, _)):
            return f"nested {x} {a}"
        case str() | float() as other:
            return f"other {other!r}"
    return "nothing"


empty = defaultdict(list, other=1)
for subject in [
    None, True, False, 1.0, -2, 2 + 3j, "ab", b"c", 7, 101, 50, Pair(0, 5), Pair(1, 5), (), [3], (0, 4), "xy", b"xy",
    ["go", "up"], ("go", "down", 1, 2), range(9), deque([1, 2, 3]), {"kind": "box", "size": (2, 3), "z": 0},
    {"kind": "box"}, empty, Point(0, 0), Point(1, Point(2, 3)), Point(1, 2), 2.5, iter([1]), {1},
]:
    print(describe(subject))
print(empty)

match, case, type = [1, 2], 3, 4
match match:
    case [a, 5]:
        print("unreachable")
    case [_, b] if b > case:
        print("unreachable")
print("a" in globals(), b, type)


def commands():
    while True:
        match (yield "ready"):
            case ("add", a, b):
                yield a + b
            case [word] if (yield f"really {word}?"):
                return sorted(locals())


g = commands()
print(next(g), g.send(("add", 1, 2)), next(g), g.send(["stop"]))
try:
    g.send(True)
except StopIteration as stop:
    print(stop.value)


class Odd:
    __match_args__ = ["x"]


for source in ["Point(1, 2, 3)", "Point(1, x=1)", "int(1, 2)", "len()", "Odd(1)", "Colour(1)"]:
    for subject in [Point(1, 2), 1, Odd(), Colour()]:
        try:
            exec(f"match subject:\n case {source}: pass")
        except TypeError as error:
            print(error)

match range(10**12):
    case first, *_, last:
        print(first, last)
