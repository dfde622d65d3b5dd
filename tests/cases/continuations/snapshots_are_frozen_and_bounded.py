from pykont import discard, fork, history, snapshot


def cleaning(name):
    try:
        yield name
    finally:
        print("cleanup", name)


def holder():
    items, inner = [], cleaning("inner")
    next(inner)
    while True:
        items.append(len(items))
        yield items[-1]


g = holder()
past = history(g, maxlen=2)
print([next(g) for _ in range(4)], len(past), [state.locals["items"] for state in past])
past[0].locals["items"].append("scribble")
print(past[0].locals["items"], past[-1].line)
del past
print("the history is gone")
discard(g)
print(list(g), snapshot(g).line, snapshot(g).locals)


def relay():
    yield from (n for n in "abc")


def outer(source):
    yield from source


inner = relay()
past = history(inner)
print(list(outer(inner)), [list(state.resume()) for state in past])


def writer():
    yield 1
    with open("out.txt", "w") as log:
        yield 2
    log = None
    yield 3


g = writer()
past = history(g)
print(list(g), len(past), past[3].line)
try:
    past[2]
except TypeError as error:
    print("'log'" in str(error))


def half_copyable():
    inner = cleaning("once")
    next(inner)
    with open("out.txt", "w") as log:
        yield


g = half_copyable()
next(g)
try:
    fork(g)
except TypeError:
    print("refused")
del g
