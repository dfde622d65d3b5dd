"""Four producers and four consumers on a short queue."""

import asyncio


async def produce(queue, count):
    for item in range(count):
        await queue.put(item)


async def consume(queue, totals):
    while True:
        totals[0] += await queue.get()
        queue.task_done()


async def main():
    queue, totals = asyncio.Queue(16), [0]
    consumers = [asyncio.create_task(consume(queue, totals)) for _ in range(4)]
    await asyncio.gather(*[produce(queue, 250_000) for _ in range(4)])
    await queue.join()
    for consumer in consumers:
        consumer.cancel()
    print(totals[0])


asyncio.run(main())
