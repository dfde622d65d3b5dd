from collections.abc import Iterable


def flatten(items):
    for item in items:
        if isinstance(item, Iterable) and not isinstance(item, (str, bytes)):
            yield from flatten(item)
        else:
            yield item


nested = [1, [2, (3, 4), ["five", [6]]], 7]
for _ in range(7):
    nested = [nested, 0, (nested, [nested])]
print(sum(len(list(flatten(nested))) for _ in range(25)))
