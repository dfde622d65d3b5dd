"""100,000 tasks that each sleep on a timer, three times."""

import asyncio


async def sleeper(number):
    for _ in range(3):
        await asyncio.sleep(0.001)
    return number


async def main():
    print(sum(await asyncio.gather(*[sleeper(number) for number in range(100_000)])))


asyncio.run(main())
