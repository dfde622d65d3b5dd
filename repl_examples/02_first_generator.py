# A first generator
#
# A function with yield in it is a generator function. This one replaces the last lesson's whole class.


def countdown(n):
    print("  starting")
    while n > 0:
        yield n
        print("  resumed with n =", n)
        n -= 1
    print("  finishing")


# Notice that calling it prints nothing. None of the body has run: the call only made a generator.

g = countdown(2)
print(type(g).__name__)

# next() runs the body as far as a yield, and pauses it there.

print("got", next(g))

# The next call goes on from that very spot, and n is still there.

print("got", next(g))

# When the body ends, the generator is finished for good. A second argument to next() is given back in place
# of StopIteration.

print("got", next(g, "nothing"))
print("again:", list(g))

# Since values are made only when asked for, a generator need not end at all.


def fibonacci():
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


for number in fibonacci():
    if number > 50:
        break
    print(number, end=" ")
print()

# Try: make two generators from fibonacci() and call next() on them in turn. Does one disturb the other?
# At the prompt, set g = fibonacci() and type :step g 5 to watch a and b change.
