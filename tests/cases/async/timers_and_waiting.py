import asyncio


async def after(delay, value):
    await asyncio.sleep(delay)
    if isinstance(value, Exception):
        raise value
    return value


async def main():
    for result in asyncio.as_completed([after(0.06, "slow"), after(0.01, "quick")]):
        print(await result)
    async for task in asyncio.as_completed([after(0.01, "task")]):
        print(task.result())
    tasks = [asyncio.create_task(after(*args)) for args in [(0.01, 1), (0.08, KeyError(2)), (9, 3)]]
    for when in (asyncio.FIRST_COMPLETED, asyncio.FIRST_EXCEPTION):
        print([len(part) for part in await asyncio.wait(tasks, return_when=when)])
    print([len(part) for part in await asyncio.wait(tasks, timeout=0.01)])
    for limit in (0.01, 0):
        try:
            await asyncio.wait_for(after(9, None), limit)
        except asyncio.TimeoutError as error:
            print(repr(error), repr(error.__cause__))
    try:
        async with asyncio.timeout(None) as limit:
            limit.reschedule(asyncio.get_running_loop().time() + 0.01)
            await asyncio.shield(tasks[2])
    except TimeoutError:
        print(limit, limit.expired(), tasks[2].done())
    print(await asyncio.gather(after(0, 1), after(0, OSError("x")), return_exceptions=True))


asyncio.run(main())
