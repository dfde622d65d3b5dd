import functools
import inspect
import types


def generator():
    yield


async def coroutine():
    pass


async def stream():
    yield


@types.coroutine
def awaitable():
    yield


class Box:
    def items(self):
        yield

    size = property(len)


pending = coroutine()
things = [generator, generator(), coroutine, pending, stream, stream(), awaitable(), Box, Box().items, Box.size]
things += [functools.partial(generator), len, list.append, inspect, generator.__code__, inspect.currentframe()]
names = "generator generatorfunction coroutine coroutinefunction asyncgen asyncgenfunction awaitable function method"
for name in (names + " builtin routine class module code frame datadescriptor").split():
    print(name, [at for at, thing in enumerate(things) if getattr(inspect, "is" + name)(thing)])
print(inspect.getcoroutinestate(pending), inspect.getasyncgenstate(stream()), inspect.getcoroutinelocals(pending))
pending.close()
print(inspect.getcoroutinestate(pending), inspect.GEN_CLOSED, inspect.CO_GENERATOR)
for function in (inspect.getgeneratorstate, inspect.getgeneratorlocals):
    try:
        function([])
    except Exception as error:
        print(type(error).__name__, error)
