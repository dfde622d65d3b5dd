import copy
import io
from array import array
from collections.abc import Buffer, MutableSequence


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


squares = array("I", (n * n for n in range(6)))
print(squares, len(squares), squares[-1], squares[::-2], 9 in squares, list(reversed(squares)), array("d"))
for code in "bBhHiIqQfd":
    numbers = array(code, [1, 2])
    print(numbers, numbers.itemsize, numbers.tobytes().hex(), array(code, bytes(numbers)) == numbers)

numbers = array("h", [3, -1, 3])
numbers.insert(1, 7)
numbers.extend(range(2))
numbers += numbers[:1] * 2
numbers.remove(3)
numbers.reverse()
print(numbers.pop(), numbers.pop(0), numbers.count(3), numbers.index(3, 1), numbers)
numbers[1:2] = array("h", [8, 9])
numbers[::2] = array("h", [4, 5, 6])
del numbers[::3], numbers[0]
numbers *= 2
numbers.byteswap()
print(numbers, copy.copy(numbers), copy.deepcopy(numbers), numbers < array("d", [1e9]), numbers == list(numbers))

file, loaded = io.BytesIO(), array("h")
numbers.tofile(file)
file.seek(0)
show(lambda: loaded.fromfile(file, 99), lambda: loaded == numbers, lambda: loaded.fromlist([1, "a"]), loaded.tolist)


class Samples(array):
    pass


show(
    lambda: Samples("f", [0.1]),
    lambda: array("b", [128]),
    lambda: array("B", [-1]),
    lambda: array("i", [1.5]),
    lambda: array("d", ["a"]),
    lambda: array("i", "ab"),
    lambda: array("x"),
    lambda: array("h", b"abc"),
    lambda: numbers[99],
    lambda: numbers + [1],
    lambda: numbers + squares,
    lambda: numbers.extend(squares),
    lambda: array("b").pop(),
    lambda: hash(numbers),
)

letters = array("B", b"ab")
print(b"ab" == letters, bytearray(b"ab") == letters, b"ab" == memoryview(letters), b"a" < bytearray(b"b"))
print(isinstance(letters, Buffer), isinstance(letters, MutableSequence))
show(lambda: b"a" < letters, lambda: io.BytesIO(b"abc").readinto(loaded), lambda: loaded[0], lambda: file.readinto(b"a"))
