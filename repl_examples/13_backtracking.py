# Forking for backtracking search
#
# fork(g) makes an independent generator, paused at the same point, with copies of its lists and loops.
# This needs pykont: CPython cannot copy a generator.

from pykont import fork


def outfit():
    worn = []
    worn.append((yield ["shirt", "jumper"]))
    worn.append((yield ["boots", "sandals"]))
    yield worn


g = outfit()
next(g)
g.send("shirt")
h = fork(g)
print(g.send("boots"), h.send("sandals"))

# That turns yield into "choose one of these". The driver tries every option, each in a fork of its own.


def solutions(search, choice=None):
    try:
        options = search.send(choice)
    except StopIteration as end:
        yield end.value
    else:
        for option in options:
            yield from solutions(fork(search), option)


# Notice that the puzzle is written as if it always guessed right. It has no recursion and never undoes a move.
# A dead end is just a choice with no options.


def queens(size):
    columns = []
    for row in range(size):
        attacked = {c + slope * (row - r) for r, c in enumerate(columns) for slope in (-1, 0, 1)}
        columns.append((yield [c for c in range(size) if c not in attacked]))
    return columns


boards = list(solutions(queens(6)))
print(len(boards), "solutions; the first is")
for column in boards[0]:
    print(". " * column + "Q" + " ." * (5 - column))

# The same driver solves any puzzle of this shape, and only as far as you ask.


def right_triangle():
    c = yield range(1, 100)
    b = yield range(1, c)
    a = yield [a for a in range(1, b) if a * a + b * b == c * c]
    return a, b, c


triangles = solutions(right_triangle())
print(next(triangles), next(triangles), next(triangles))

# Try: use copy.copy in place of fork, and the queens find no solution. What do the copies share?
# Why would the triangles not mind?
