# A sequence's + and * are tried after the other operand's arithmetic, and raise when called directly.
from array import array
from collections import deque


class Number:
    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"

    def __index__(self):
        return 2

    def __iter__(self):
        return iter([1])


class Count:
    def __index__(self):
        return 2

    def __rmul__(self, other):
        return NotImplemented


def show(action):
    try:
        print(action())
    except TypeError as error:
        print(error)


for sequence in [1], (1,), "a", b"a", bytearray(b"a"), deque([1]), array("b", [1]):
    added = multiplied = sequence
    added += Number()
    multiplied *= Number()
    print(sequence + Number(), sequence * Number(), added, multiplied, sequence * Count(), Count() * sequence)
    show(lambda: sequence + 1)
    show(lambda: sequence.__add__(1))
    show(lambda: sequence * 1.5)
    show(lambda: None * sequence)
    show(lambda: sequence.__mul__("a"))


class Row(tuple):
    def __radd__(self, other):
        return "radd"


print((1,) + Row(), Row([1]) + Row([2]), 2 * Row([1]))
