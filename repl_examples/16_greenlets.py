# Greenlets and Lua-style coroutines
#
# A generator pauses one frame, so every function between it and the yield must be a generator too.
# A greenlet pauses a whole stack of ordinary calls. (CPython needs the greenlet package for this lesson.)

from greenlet import getcurrent, greenlet


def ping():
    print("ping 1")
    second.switch()
    print("ping 2")


def pong():
    print("pong 1")
    first.switch()
    print("pong 2")


# Notice that there is no caller to yield to: each names who runs next. Nobody goes back to pong, so its last
# line never runs.

first, second = greenlet(ping), greenlet(pong)
first.switch()
print(first.dead, second.dead)

# Lua's coroutines are in between. They pause a whole stack, but always go back to whoever resumed them.
# That takes two small functions.


def resume(coroutine, *values):
    coroutine.parent = getcurrent()
    return coroutine.switch(*values)


def pause(value):
    return getcurrent().parent.switch(value)


# This function knows nothing of generators. It calls back for each leaf.


def visit(tree, action):
    for branch in tree:
        if isinstance(branch, list):
            visit(branch, action)
        else:
            action(branch)


# Notice that pause() stops it several calls deep, which turns the callbacks into a stream.

walker = greenlet(lambda: visit([1, [2, [3]], 4], pause))
leaf = resume(walker)
while not walker.dead:
    print("leaf", leaf)
    leaf = resume(walker)

# The price is that any call might switch. With yield and await, each pause shows in the source.
#
# Try: get the same stream from visit with a generator, without changing visit or building a list. What stops you?
