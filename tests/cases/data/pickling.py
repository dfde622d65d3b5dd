import io
import pickle
from collections import OrderedDict, deque, namedtuple
from datetime import date
from fractions import Fraction

Point = namedtuple("Point", "x y")


class Countdown:
    def __init__(self, left):
        self.left = left

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left


plain = [1, -1, 300, 2**70, 1.5, None, True, "中文", b"x", (), (1,), (1, 2, 3, 4), {"a": []}, {1}, frozenset({2})]
print(pickle.dumps(plain), pickle.dumps(Countdown(2), 4), sep="\n")
for value in plain, Point(1, 2), deque([1], 3), OrderedDict(a=1), range(3), KeyError("k"), date(2020, 1, 2), Fraction(1, 3):
    print(repr(pickle.loads(pickle.dumps(value))))

cycle = ([],)
cycle[0].append(cycle)
again = pickle.loads(pickle.dumps(cycle))
print(again[0][0] is again, pickle.loads(pickle.dumps(list(range(2500)))) == list(range(2500)))

file = io.BytesIO()
for iterator in Countdown(3), iter([1, 2, 3]), enumerate("abc"):
    next(iterator)
    pickle.dump(iterator, file)
file.seek(0)
try:
    while True:
        print(list(pickle.load(file)))
except EOFError as error:
    print(error)

for action in (
    lambda: pickle.dumps(x for x in "ab"),
    lambda: pickle.dumps(lambda: 0),
    lambda: pickle.loads(b"zz"),
    lambda: pickle.loads(pickle.dumps("abcdef")[:-4]),
):
    try:
        action()
    except (TypeError, pickle.PickleError) as error:
        print(type(error).__name__, str(error).partition(" <")[0])
