import copy
from itertools import islice


def numbered(words):
    seen = 0
    report = lambda: seen
    for index, (word, n) in enumerate(zip(words, range(10, 20))):
        seen += 1
        yield index, word, n, seen


g = numbered("abc")
next(g)
h = copy.copy(g)
print(list(g), list(h))


def inner():
    yield from [1, 2, 3]


def outer():
    yield from inner()
    for n in inner():
        yield -n


g = outer()
next(g)
h = copy.copy(g)
print(list(islice(g, 3)), list(copy.copy(g)), list(g), list(h))

squares = (n * n for n in range(4))
next(squares)
print(list(copy.copy(squares)), list(squares))


def display():
    yield [*"ab", (yield), (yield)]


g = display()
next(g)
h = copy.copy(g)
g.send(1), h.send(2)
print(g.send(3), h.send(4))
