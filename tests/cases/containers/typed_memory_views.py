from array import array


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


numbers = array("h", [-2, -1, 0, 1, 2])
view = memoryview(numbers)
print(view.format, view.itemsize, view.nbytes, view.shape, view.ndim, view[::-2].strides, view[::2].contiguous)
octets = view.cast("B")
octets[5] = 4
view[::-4] = array("h", [7, 8])
print(numbers, octets.tolist(), view[1::2].tobytes(), view.index(1), view.count(7), list(view[::-1]))
print(view == numbers, view[:1] == b"\x08", memoryview(array("d", [1.0])) == array("b", [1]))
show(
    lambda: view.cast("i"),
    lambda: octets.cast("i"),
    lambda: octets[::2].cast("b"),
    lambda: view.__setitem__(0, 1 << 20),
    lambda: view.__setitem__(slice(1), b"ab"),
    lambda: view.__delitem__(0),
    lambda: view.index(99),
    lambda: bytearray(b"it's"),
)
