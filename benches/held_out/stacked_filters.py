def naturals(n):
    while True:
        yield n
        n += 1


def without_multiples(numbers, prime):
    for n in numbers:
        if n % prime:
            yield n


def first_primes(count):
    numbers = naturals(2)
    for _ in range(count):
        prime = next(numbers)
        yield prime
        numbers = without_multiples(numbers, prime)


print([sum(first_primes(700)) for _ in range(15)][0])
