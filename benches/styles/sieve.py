from itertools import count, islice


def primes():
    multiples = {}
    for n in count(2):
        if n not in multiples:
            yield n
            multiples[n * n] = [n]
        else:
            for prime in multiples.pop(n):
                multiples.setdefault(prime + n, []).append(prime)


print(sum(islice(primes(), 45_000)))
