left, right = iter(range(5)), iter("ab")
print(list(zip(left, right)), next(left), list(zip()), list(zip("ab")), list(zip(*[iter(range(7))] * 3)))
print(list(map(pow, [2, 3], [5, 2, 1])), list(filter(None, [0, 1, "", "a"])), list(enumerate("ab", 2**62 - 1)))
print(list(iter([3, 2, 1, 0].pop, 2)), next(iter([]), "default"), list(map(next, [iter("a"), iter(""), iter("c")])))


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, at):
        return range(3)[at] ** 2


print(list(Squares()), list(reversed(Squares())), 4 in Squares())

for attempt in [
    lambda: list(zip("ab", "a", strict=True)),
    lambda: list(zip("a", "a", "ab", strict=True)),
    lambda: list(map(max, "a", "ab", strict=True)),
    lambda: map(abs),
    lambda: reversed({1}),
    lambda: reversed(n for n in "a"),
    lambda: iter(1, 2),
    lambda: next([]),
    lambda: len(zip()),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
