import sys

from pykont import fork

MISSING = object()


class Node:
    pass


def work(default=MISSING):
    first = second = []
    ring = Node()
    ring.next = ring
    text, numbers = "x" * 1000, tuple(range(1000))
    count = 0

    def bump():
        nonlocal count
        count += 1
        return count

    out = sys.stdout
    while True:
        first.append(bump())
        yield list(second), count, ring.next is ring, default is MISSING, out is sys.stdout


g = work()
next(g)
h = fork(g)
next(g), next(g)
print(next(h))
ours, theirs = g.gi_frame.f_locals, h.gi_frame.f_locals
print([ours[name] is theirs[name] for name in ("first", "ring", "text", "numbers", "bump")])


def members():
    nodes = set()
    for n in range(50):
        node = Node()
        node.n = n
        nodes.add(node)
    ranks = {node: node.n for node in nodes}
    for node in nodes:
        yield node in nodes and ranks[node]


g = members()
next(g)
h = fork(g)
print(list(g) == list(h))


def handling():
    try:
        raise KeyError("lost")
    except KeyError:
        total = 100 + (yield)
        yield total, repr(sys.exception())


g = handling()
next(g)
h = fork(g)
print(g.send(1), h.send(2), sys.exception())


class Pause:
    def __await__(self):
        return (yield)


async def ask():
    return [await Pause(), await Pause()]


c = ask()
c.send(None), c.send("a")
for coroutine, answer in (fork(c), "b"), (c, "c"):
    try:
        coroutine.send(answer)
    except StopIteration as stop:
        print(stop.value)
