# Delegating with yield from
#
# yield from hands the caller over to another iterable until that runs out. It makes recursion easy.


def flatten(tree):
    for branch in tree:
        if isinstance(branch, list):
            yield from flatten(branch)
        else:
            yield branch


print(list(flatten([1, [2, [3, 4]], [], 5])))

# It is more than a loop. Sent values go through to the inner generator, and what that one returns becomes
# the value of the yield from expression.


def add_up():
    total = 0
    while (number := (yield total)) is not None:
        total += number
    return total


def bills(totals):
    while True:
        totals.append((yield from add_up()))


totals = []
till = bills(totals)
next(till)
print(till.send(3), till.send(4))

# Notice that bills has not moved during those two calls. It is waiting for add_up.

print(till.gi_code.co_name, "waits for", till.gi_yieldfrom.gi_code.co_name)

# None ends add_up. Then bills wakes, stores the total, and starts another.

for number in (None, 10, 20, None):
    till.send(number)
print(totals)

# throw() and close() go to the innermost generator first, and unwind outwards as calls do.


def nested(depth):
    try:
        yield from nested(depth + 1) if depth < 3 else ["bottom"]
    finally:
        print("  leaving depth", depth)


g = nested(1)
print(next(g))
g.close()

# Try: rewrite bills with `for total in add_up(): yield total`. What becomes of the sent numbers?
# At the prompt, :show till draws the whole chain.
