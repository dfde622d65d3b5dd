import types

from pykont import rest


def walk(generator, steps):
    print("==", generator.__name__)
    for _ in range(steps):
        generator.send(None)
        print(rest(generator), end="\n--\n")


def totals(items):
    """Not shown."""
    total = 0
    try:
        for item in items:
            extra = yield total
            total += item
        else:
            yield "done"
    except KeyError:
        print("lost")
    finally:
        print("bye")
    return total


print(rest(totals([1])))
walk(totals([1]), 2)


def expressions():
    print(len("a"), (yield 1), [
        (yield 2),
    ])
    x = "" or (yield 3) or 4
    y = (yield 5) if not x - 4 else 0
    return (yield from range(2))


walk(expressions(), 5)


def loops():
    for row in "ab":
        for column in "cd":
            yield row + column
            break
        while (yield "more?") is not None:
            print("more")
    if row == "x":
        pass
    elif (yield "which?"):
        print("this")
    else:
        print("that")


walk(loops(), 5)


class Resource:
    def __enter__(self): ...
    def __exit__(self, *details): ...

    def cleanup(self):
        with self as resource:
            try:
                1 / 0
            except ZeroDivisionError:
                yield "handling"
                print("handled")
            finally:
                yield "leaving"
        match resource:
            case None:
                yield "last"


walk(Resource().cleanup(), 3)
pairs = ((a, b) for a in "xy" if a for b in range(2))
print(rest(pairs))
walk(pairs, 1)
walk((lambda: 1 + (yield))(), 1)


@types.coroutine
def pause():
    yield


async def ticks():
    await pause()
    yield 1


async def main():
    print(await pause())
    async for tick in ticks():
        print(tick)


walk(main(), 2)
