"""One place in the code meets many kinds of callee, container and operand, in every order."""

from collections import deque
from itertools import permutations


class Noisy:
    def __init__(self, name="default"):
        self.name = name

    def __del__(self):
        dropped.append(self.name)


class Bare:
    pass


def plain(x):
    return x


def with_cell(x):
    return (lambda: x)()


def with_default(x, y="y"):
    return x + y


def generator(x):
    yield x


def describe(value):
    return getattr(value, "name", None) or (list(value) if hasattr(value, "__next__") else value)


def agree(action, subjects):
    """Each subject must give the same answer, whichever others came before it."""
    answers = {}
    for order in permutations(range(len(subjects)), 3):
        for index in order * 2:
            try:
                answer = repr(describe(action(subjects[index])))
            except Exception as error:
                answer = repr(error)
            assert answers.setdefault(index, answer) == answer, (index, answer)
    print(*[answers[index] for index in sorted(answers)], sep=" | ")


dropped = []
agree(lambda callee: callee("ab"), [plain, with_cell, with_default, generator, Noisy, Bare, len, list, int, "-".join])
print(len(dropped))
agree(lambda it: it.count("a"), ["a", "a long banana", ["a"], ("a", "a"), deque("aaa"), b"a", None])
agree(lambda it: it[1], ["ab", "生成器 and more", [1, 2], (3, 4), {1: "int"}, {1.0: "float"}, {True: "bool"}, {}, b"ab"])
agree(lambda it: it[1:-1], ["abc", "a longer string", "生成器 and more", [1, 2, 3], (4, 5, 6), range(5), b"abc", {}])
agree(lambda it: "yes" if it else "no", [deque(), deque([0]), set(), {0}, range(0), range(2**70), b"", 0.0, 2**70, ""])
agree(lambda it: [it < "ab", it >= "a\0", it == "a"], ["", "a", "a\0", "ab", "b", "é", "ab and more", 1])


def split(pair):
    first, second = pair
    return second, first


agree(lambda make: split(make()), [lambda: (1, [2]), lambda: (1, 2), lambda: [3, 4], lambda: "ab", lambda: (1, 2, 3)])


def relay():
    yield from iter([Noisy("first"), Noisy("second")])


def overwrite():
    for item in relay():
        item = Noisy("replacement of " + item.name)
    dropped.append("end")


dropped.clear()
overwrite()
print(sorted(dropped))
