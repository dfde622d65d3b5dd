import asyncio


async def job(name, turns, error=None):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
        if error:
            raise error
        return name
    finally:
        print(name, "ends")


async def main():
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job(name, 3 - at), name=name) for at, name in enumerate("abc")]
        print(group)
    print([task.result() for task in tasks])
    try:
        group.create_task(job("late", 0))
    except RuntimeError as error:
        print(error)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(job("d", 1, KeyError(1)))
            group.create_task(job("e", 1, ValueError(2)))
            group.create_task(job("f", 99))
            await job("body", 99)
    except* KeyError as errors:
        print(repr(errors))
    except* ValueError as errors:
        print(repr(errors))
    print(asyncio.current_task().cancelling())
    try:
        async with asyncio.timeout(0.01), asyncio.TaskGroup() as group:
            group.create_task(asyncio.sleep(9))
    except TimeoutError:
        print("timed out")


asyncio.run(main())
