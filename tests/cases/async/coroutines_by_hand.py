import types
import warnings


@types.coroutine
def pause(note):
    return (yield note)


class Twice:
    def __await__(self):
        return (yield "a") + (yield "b")


async def job():
    try:
        return await pause("first") + await Twice()
    finally:
        print("cleaned up")


c = job()
print(c.cr_await, c.cr_suspended, c.send(None), c.cr_await.__name__, c.cr_suspended, c.send(1), c.send(2))
for _ in range(2):
    try:
        c.send(3)
    except (StopIteration, RuntimeError) as error:
        print(repr(error))
wrapper = job().__await__()
print(type(wrapper).__name__, next(wrapper), wrapper.close())
with warnings.catch_warnings(record=True) as seen:
    warnings.simplefilter("always")
    job()
print(seen[0].message)
