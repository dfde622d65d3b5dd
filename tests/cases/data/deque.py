import copy
from collections import deque
from collections.abc import MutableSequence

d = deque("abc", maxlen=4)
d.extend("de")
d.appendleft("z")
d.rotate(-5)
print(d, d[0], d[-1], "c" in d, d.count("b"), d.index("d"), list(reversed(d)), d.maxlen)
d.remove("c")
d.insert(1, "y")
d.reverse()
del d[0]
d[0] = 0
print(d, d + d, d * 3, copy.copy(d), copy.deepcopy(d), d == deque(d), deque([1]) < deque([1, 0]))
d = deque(range(3))
d.extendleft(d)
d.append(d)
print(d, isinstance(d, MutableSequence), deque[int], deque(range(9), 0))
try:
    for item in d:
        d.pop()
except RuntimeError as error:
    print(error)
