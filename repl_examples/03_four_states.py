# The four states
#
# A generator is always created, running, suspended or closed.

from inspect import getgeneratorlocals, getgeneratorstate


def watched():
    answer = 42
    yield getgeneratorstate(g)
    return answer


g = watched()
print(getgeneratorstate(g), dict(getgeneratorlocals(g)))

# Notice that only code called by the generator can ever see it running. Here it looks at itself.

print(next(g))

# While it is suspended, its variables are kept.

print(getgeneratorstate(g), dict(getgeneratorlocals(g)))

# Once it is closed they are gone, and there is no way back to the other states.

print(next(g, "finished"))
print(getgeneratorstate(g), dict(getgeneratorlocals(g)))

# A generator has one position, so it cannot be resumed while it is running.


def selfish():
    yield next(me)


me = selfish()
try:
    next(me)
except ValueError as error:
    print(error)

# Notice that an exception which escapes a generator closes it too.

print(getgeneratorstate(me))

# Try: call close() on a new watched(). Which states did it never pass through?
