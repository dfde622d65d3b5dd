import asyncio
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager, suppress


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def fail(error):
    raise error


try:
    with ExitStack() as stack:
        stack.callback(fail, OSError(3))
        stack.callback(print, "second", end="!\n")
        stack.callback(fail, KeyError(2))
        raise ValueError(1)
except OSError as error:
    while error:
        print(repr(error))
        error = error.__context__
with ExitStack() as stack:
    stack.enter_context(suppress(KeyError))
    stack.push(lambda kind, error, traceback: print("saw", kind))
    raise KeyError
with ExitStack() as stack:
    stack.callback(print, "late")
    later = stack.pop_all()
print("early")
later.close()
show(lambda: ExitStack().enter_context(1))


@asynccontextmanager
async def opened(name):
    try:
        yield name
    except KeyError:
        print("swallowed")
    finally:
        print("closed", name)


async def numbers():
    try:
        yield 1
    finally:
        print("numbers closed")


async def main():
    async with AsyncExitStack() as stack:
        print(await stack.enter_async_context(opened("a")))
        stack.push_async_callback(asyncio.sleep, 0)
        print(await anext(await stack.enter_async_context(aclosing(numbers()))))
        raise KeyError


asyncio.run(main())
