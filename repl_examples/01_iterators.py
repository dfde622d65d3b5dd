# Iterables and iterators
#
# A for loop does two things. It calls iter() once, to get an iterator, and then it calls next() on that
# iterator until there is nothing left. You can do both by hand.

colours = ["red", "green"]
cursor = iter(colours)
print(next(cursor))
print(next(cursor))

# The end is signalled by an exception, which a for loop catches for you.

try:
    next(cursor)
except StopIteration:
    print("no more colours")

# Notice that the list is iterable, but the iterator holds the position. Each iter(colours) starts afresh,
# while an iterator that has reached its end stays there.

print(list(colours), list(cursor))
print(iter(colours) is colours, iter(cursor) is cursor)

# Any object with these two methods is an iterator.


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left + 1


print(list(Countdown(3)))

# Notice that __next__ starts from its first line at every call, so whatever it must remember has to be
# stored on self. The next lesson removes that chore.
#
# Try: make c = Countdown(5), evaluate 3 in c, and then list(c). Where did 5, 4 and 3 go?
