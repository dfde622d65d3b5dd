from functools import lru_cache


@lru_cache(maxsize=None)
def paths(x, y):
    return 1 if x == 0 or y == 0 else (paths(x - 1, y) + paths(x, y - 1)) % 1_000_003


def make_counter():
    count = 0

    def bump(step=1):
        nonlocal count
        count += step
        return count

    return bump


for _ in range(8):
    paths.cache_clear()
    result = paths(200, 200)
bump = make_counter()
print(result, max(bump() for _ in range(2_000_000)))
