# Recorded on CPython 3.9, as are the other listings.
import dis


def guarded(path, source):
    try:
        with open(path) as lines:
            yield from lines
    except OSError as error:
        yield f"{error!r:>8}"
    finally:
        source.close()


async def drain(stream):
    async with stream:
        async for item in stream:
            await item


dis.dis(guarded)
dis.dis(drain)
