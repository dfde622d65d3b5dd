import asyncio


async def ticks(count):
    for n in range(count):
        if n % 100 == 0:
            await asyncio.sleep(0)
        yield n


async def doubled(source):
    async for n in source:
        yield 2 * n


async def consume(count):
    return sum([n async for n in doubled(ticks(count))])


async def main():
    print(sum(await asyncio.gather(*(consume(20_000) for _ in range(60)))))


asyncio.run(main())
