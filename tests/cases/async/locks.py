import asyncio


async def use(guard, name):
    async with guard:
        print(name, "in")
        await asyncio.sleep(0)
    print(name, "out")


async def main():
    for guard in (asyncio.Lock(), asyncio.Semaphore(2), asyncio.BoundedSemaphore()):
        tasks = [asyncio.create_task(use(guard, name)) for name in "abcd"]
        await asyncio.sleep(0)
        print(repr(guard).split(" [")[1])
        tasks[2].cancel()
        await asyncio.wait(tasks)

    event, condition, stock, barrier = asyncio.Event(), asyncio.Condition(), [], asyncio.Barrier(3)

    async def customer(name):
        print(name, await event.wait())
        async with condition:
            await condition.wait_for(lambda: stock)
            print(name, "takes", stock.pop())
        print(name, "passes", await barrier.wait())

    customers = asyncio.gather(*map(customer, "xyz"))
    await asyncio.sleep(0)
    event.set()
    for item in range(3):
        await asyncio.sleep(0)
        async with condition:
            stock.append(item)
            condition.notify_all()
    await customers


asyncio.run(main())
