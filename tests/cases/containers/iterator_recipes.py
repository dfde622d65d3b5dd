class Letters:
    def __getitem__(self, index):
        return "xyz"[index]

    def __repr__(self):
        return "Letters()"


sources = [[1, 2, 3], (1, 2, 3), "abc", "生成器", b"abc", bytearray(b"abc"), range(1, 9, 3), Letters()]
huge = range(1 << 70, (1 << 70) + 3)
for iterator in [*map(iter, sources), iter(huge), reversed([1, 2, 3]), reversed("abc")]:
    next(iterator)
    maker, arguments, state = iterator.__reduce__()
    twin = maker(*arguments)
    if state is not None:
        twin.__setstate__(state)
    print(maker.__name__, arguments, state, list(twin), list(iterator), iterator.__reduce__()[1:])

for position in (-5, 1, 99):
    for iterator in (iter("生成器"), iter(b"abc"), reversed([1, 2, 3])):
        iterator.__setstate__(position)
        print(position, list(iterator))

print(iter(int, 1).__reduce__())
