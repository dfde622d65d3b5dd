import asyncio


async def stubborn(name, times):
    while True:
        try:
            await asyncio.sleep(9)
        except asyncio.CancelledError as error:
            print(name, "cancelled", error.args, asyncio.current_task().cancelling())
            if not times:
                raise
            times -= 1


async def main():
    task = asyncio.create_task(stubborn("a", 1))
    for message in ("first", None):
        await asyncio.sleep(0)
        print(task.cancel(message))
        await asyncio.sleep(0)
    print(task.cancelled(), task.cancel())
    unstarted = asyncio.create_task(stubborn("b", 0))
    unstarted.cancel("early")
    print(await asyncio.gather(unstarted, return_exceptions=True))
    group = asyncio.gather(stubborn("c", 0), stubborn("d", 0))
    await asyncio.sleep(0)
    group.cancel()
    try:
        await group
    except asyncio.exceptions.CancelledError as error:
        print(repr(error), group.cancelled())
    asyncio.create_task(stubborn("left over", 0))
    await asyncio.sleep(0)


asyncio.run(main())
