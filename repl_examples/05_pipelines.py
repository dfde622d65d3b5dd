# Pipelines
#
# A generator that reads from another is a stage in a pipeline. Each stage does one small job.

from itertools import count, islice


def read(lines):
    for line in lines:
        print(f"  reading {line!r}")
        yield line


def without_comments(lines):
    for line in lines:
        if not line.startswith("#"):
            yield line


def parsed(lines):
    for line in lines:
        name, price = line.split(",")
        yield name, int(price)


# Joining the stages reads nothing yet.

menu = ["# drinks", "tea,3", "coffee,4", "# food", "noodles,9"]
items = parsed(without_comments(read(menu)))

# Notice that the consumer pulls. Asking for one item reads just enough lines to make it.

print(next(items))

# Each line goes through every stage before the next is read, and no stage builds a list.

for item in items:
    print(item)

# A pipeline can even grow as it runs. This sieve adds a stage for each prime that it finds.


def without_multiples(of, numbers):
    return (n for n in numbers if n % of)


def primes():
    numbers = count(2)
    while True:
        prime = next(numbers)
        yield prime
        numbers = without_multiples(prime, numbers)


print(list(islice(primes(), 10)))

# Try: put sorted(...) between two stages of the menu's pipeline. How much does the first next() read now?
