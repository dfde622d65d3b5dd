class Loud:
    def __len__(self):
        print("len", end=" ")
        return 0

    def __iter__(self):
        print("iter", end=" ")
        return self

    def __next__(self):
        print("next", end=" ")
        raise StopIteration


for consume in list, sorted, tuple, set, [].extend, lambda it: [*it]:
    print(consume(Loud()))


class Plain:
    __iter__, __next__ = Loud.__iter__, Loud.__next__


print(repr("".join(Plain())))

# A loop goes over a display of constants in the order of a frozenset.
for number in {30, 10, 20, 40, 50}:
    print(number, end=" ")
print([number for number in {564, 5, 28, 23, -3, 550}], {564, 5, 28, 23, -3, 550})

for iterator in (
    enumerate("abc"),
    zip("abc", "def", strict=True),
    map(abs, [1, -2]),
    filter(None, [1, 0, 2]),
    iter({1: 2, 3: 4}.items()),
    iter({1, 2}),
):
    next(iterator)
    make, arguments, *state = iterator.__reduce__()
    print(make.__name__, state, list(make(*arguments)))
