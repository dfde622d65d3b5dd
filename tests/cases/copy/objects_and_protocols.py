import copy
from collections import OrderedDict, defaultdict, deque, namedtuple

nested = [1, [2, 3], {"k": {4}}, (5, [6])]
shallow, deep = copy.copy(nested), copy.deepcopy(nested)
print(shallow == deep == nested, [a is b for a, b in zip(nested, shallow)], [a is b for a, b in zip(nested, deep)])
constant = (1, ("two", 3.0), frozenset({4}))
print(copy.copy(constant) is constant, copy.deepcopy(constant[1]) is constant[1], copy.deepcopy(len) is len)

ring = []
ring.append((ring,))
twin = copy.deepcopy(ring)
print(twin[0][0] is twin, twin is ring)


class Point:
    def __init__(self):
        self.parts = [1]


class Slotted:
    __slots__ = ("parts",)


class Stack(list):
    pass


slotted, stack, viewed = Slotted(), Stack([[1]]), Point()
slotted.parts = stack.parts = [1]
vars(viewed)
for original in Point(), slotted, stack, viewed:
    a, b = copy.copy(original), copy.deepcopy(original)
    print(type(a).__name__, a.parts is original.parts, b.parts is original.parts, end=" ")
    a.parts = "changed"
    print(original.parts)
copy.copy(stack).append(2)
print(stack, copy.deepcopy(stack)[0] is stack[0])

key = Point()
table = copy.deepcopy({key: "found", "key": key})
print(table[table["key"]], key in table)


class Hooks:
    def __init__(self, items):
        self.items = items

    def __copy__(self):
        return "copied"

    def __deepcopy__(self, memo):
        return Hooks(copy.deepcopy(self.items, memo))


shared = [0]
a, b, c = copy.deepcopy([shared, Hooks(shared), Hooks(shared)])
print(copy.copy(Hooks(0)), a is b.items is c.items, a is shared)


class Connection:
    def __getstate__(self):
        return {"host": "here"}

    def __setstate__(self, state):
        print("restoring", state)


copy.copy(Connection()), copy.deepcopy(Connection())

Pair = namedtuple("Pair", "left right")
for original in OrderedDict(a=[1]), defaultdict(list, a=[1]), deque([[1]], 3), Pair([1], 2), ValueError([1]), bytearray(b"a"):
    print(repr(copy.copy(original)), repr(copy.deepcopy(original)))
print(copy.replace(Pair(1, 2), right=3))
try:
    copy.deepcopy([copy])
except TypeError as error:
    print(error)
