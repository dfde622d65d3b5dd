pair = (1, [2])
print(pair + (3,), pair * 2, (), (1,), tuple("ab"), tuple(pair) is pair, pair[:] is pair, pair.index([2]), pair.count(1))
pair[1].append(pair)
print(pair, (1, 2) < (1, 3), hash((1, 2.5, (3,))), tuple[int, ...])


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


print(Point(1, 2), Point(1, 2) == (1, 2), type(Point(1, 2)[:]), {(1, 2): "found"}[Point(1, 2)])

for attempt in [
    lambda: pair[2],
    lambda: pair.index(5),
    lambda: hash(pair),
    lambda: pair + [1],
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
