from functools import partial, reduce
from operator import add, mul


def main():
    triple = partial(mul, 3)
    for _ in range(5):
        odd_squares = map(lambda n: n * n, filter(lambda n: n % 2, range(500_000)))
        total = reduce(add, map(triple, odd_squares)) + reduce(lambda a, b: a ^ b, range(300_000))
    print(total, min(enumerate(range(500_000)), key=lambda pair: abs(pair[1] - 77)))


main()
