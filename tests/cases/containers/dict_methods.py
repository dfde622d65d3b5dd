ages = dict([("ann", 3), "bo"], cy=5)
print(ages.setdefault("di", 7), ages.setdefault("ann"), ages.pop("b"), ages.pop("b", None), ages.popitem(), ages)
ages |= [("ed", 1)]
ages.update({"ann": 4}, fi=2)
print(ages | {"cy": 0}, dict.fromkeys("ab", 0), list(reversed(ages)), {1: 2, 3: 4} == {3: 4, 1: 2.0})


class Squares(dict):
    def __missing__(self, key):
        return self.setdefault(key, key * key)


squares = Squares.fromkeys([0], 0)
print(squares[4], squares.get(5), 5 in squares, squares, type(squares).__name__, type(squares.copy()))

for attempt in [
    lambda: ages["zed"],
    lambda: {}.popitem(),
    lambda: dict([(1, 2, 3)]),
    lambda: dict([1]),
    lambda: ages[[]],
    lambda: ages | [1],
    lambda: [ages.pop(name) for name in ages],
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
