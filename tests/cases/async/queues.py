import asyncio


async def produce(queue, name):
    for number in range(3):
        await queue.put(f"{name}{number}")
        print("put", name, number)


async def consume(queue, name):
    try:
        while True:
            print(name, "got", await queue.get())
            await asyncio.sleep(0)
            queue.task_done()
    except asyncio.QueueShutDown:
        print(name, "stops")


async def main():
    queue = asyncio.Queue(2)
    consumers = [asyncio.create_task(consume(queue, name)) for name in "XYZ"]
    await asyncio.sleep(0)
    print(queue)
    consumers.pop(0).cancel()
    await asyncio.gather(produce(queue, "a"), produce(queue, "b"))
    await queue.join()
    queue.shutdown()
    await asyncio.gather(*consumers)
    for kind in (asyncio.Queue, asyncio.LifoQueue, asyncio.PriorityQueue):
        queue = kind(maxsize=3)
        try:
            for item in (2, 3, 1, 4):
                queue.put_nowait(item)
        except asyncio.QueueFull:
            print(queue, [await queue.get() for _ in range(3)], queue.empty())


asyncio.run(main())
