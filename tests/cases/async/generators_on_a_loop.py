import asyncio
import contextvars

who = contextvars.ContextVar("who", default="nobody")


async def ticks(name):
    try:
        for number in range(5):
            await asyncio.sleep(0)
            yield number
    finally:
        await asyncio.sleep(0)
        print(name, "closed")


async def visit(name):
    with who.set(name):
        print([number async for number in ticks(name) if number % 2], who.get())
    print(who.get())


async def main():
    global kept
    who.set("main")
    await asyncio.gather(visit("a"), visit("b"))
    async for _ in ticks("dropped"):
        break
    await asyncio.sleep(0.01)
    kept = ticks("kept")
    print(await anext(kept))


asyncio.run(main())
print(who.get())
