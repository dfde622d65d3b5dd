import asyncio


async def worker(name, turns):
    for turn in range(turns):
        print(name, turn)
        await asyncio.sleep(0)
    return name


async def ticker():
    for tick in range(14):
        print("  tick", tick)
        await asyncio.sleep(0)


async def main():
    loop = asyncio.get_running_loop()
    clock = asyncio.create_task(ticker())
    loop.call_soon(print, "soon")
    loop.call_soon(print, "never").cancel()
    task = asyncio.create_task(worker("a", 2))
    task.add_done_callback(lambda done: print("callback", done.result()))
    print(await asyncio.gather(task, worker("b", 1), task))
    print(await asyncio.wait_for(worker("c", 1), 5))
    print(await asyncio.shield(worker("d", 1)))
    print([len(part) for part in await asyncio.wait([asyncio.ensure_future(worker("e", 0))])])
    await clock
    print(await asyncio.gather(), task.get_name(), asyncio.current_task().get_name(), len(asyncio.all_tasks()))


asyncio.run(main())
