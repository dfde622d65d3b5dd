import sys


class Pause:
    def __await__(self):
        yield "paused"


def drive(awaitable):
    try:
        while True:
            print(" ", awaitable.send(None))
    except BaseException as error:
        print(repr(error))


async def numbers():
    try:
        while True:
            await Pause()
            try:
                print("got", (yield 1))
            except KeyError:
                yield "recovered"
    finally:
        await Pause()


g = numbers()
drive(anext(g))
drive(g.asend("x"))
drive(g.athrow(KeyError))
step = g.asend(None)
print(next(step), g.ag_running)
drive(g.asend(None))
drive(g.aclose())
drive(step)
drive(step)
drive(g.aclose())
drive(anext(g))
drive(anext(g, "default"))

sys.set_asyncgen_hooks(lambda g: print("first", g.__name__), lambda g: drive(g.aclose()))
g = numbers()
drive(anext(aiter(g)))
del g
print(len(sys.get_asyncgen_hooks()), sys.get_asyncgen_hooks().firstiter.__name__)
