numbers = [n * 37 % 101 - 50 for n in range(150)]
for key in (None, abs, float, str, lambda n: (n % 3, -n), lambda n: (str(n % 5), n / 2), lambda n: [n % 7]):
    print(sorted(numbers, key=key)[::9], sorted(numbers, key=key, reverse=True)[::9])
print(sorted([0.0, -0.0, 0, False, -1.5, 10**20]), sorted(["苹果", "abcdefghz", "abcdefgha", "B", "", "a"]))


class Backwards(int):
    def __lt__(self, other):
        return self.real > other.real


class Fickle:
    calls = 0

    def __lt__(self, other):
        Fickle.calls += 1
        return Fickle.calls % 3 == 0


print(sorted(map(Backwards, [1, 3, 2, 5, 4])))
print(len(set(sorted(Fickle() for _ in range(200)))))

for attempt in [
    lambda: sorted([1, "a"]),
    lambda: sorted([(1, None), (1, 2)]),
    lambda: numbers.sort(abs),
    lambda: numbers.sort(key=numbers.append),
    lambda: len(numbers),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
