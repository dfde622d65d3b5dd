# Frames and f_back
#
# Every call has a frame, which holds its variables and its position. f_back leads to the caller's frame, and
# that chain is the call stack.

import inspect


def callers():
    names = []
    frame = inspect.currentframe().f_back
    while frame.f_code.co_name != "<module>":
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    return " <- ".join(names)


# A function's frame is dropped when it returns. A generator keeps its frame, and that is its whole secret.


def traveller():
    trips = 0
    while True:
        trips += 1
        yield callers()


def monday(g):
    return next(g)


def tuesday(g):
    return next(g)


# Notice that the same frame has a different caller each time. Resuming puts it on top of whoever asked.

g = traveller()
frame = g.gi_frame
print(monday(g))
print(tuesday(g))

# While it is paused, the frame is on no stack at all, but it still has its variables and its line.

print(frame is g.gi_frame, frame.f_back)
print(frame.f_locals, "paused", frame.f_lineno - frame.f_code.co_firstlineno, "lines below the def")

# f_locals is a live view, so you can change a paused generator's mind.

frame.f_locals["trips"] = 99
next(g)
print(frame.f_locals)

# A finished generator lets go of its frame.

g.close()
print(g.gi_frame)

# Try: write a generator that does `yield from traveller()`, and give it to monday. Is it among the callers?
