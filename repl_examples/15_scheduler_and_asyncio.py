# A scheduler, then asyncio
#
# A generator can stop halfway and let something else run. So a loop that resumes several in turn is a
# scheduler. In this one, a task yields how long it wants to sleep, and the clock is pretend.

import asyncio
import heapq


def run(*tasks):
    waiting = [(0, number, task) for number, task in enumerate(tasks)]
    while waiting:
        now, number, task = heapq.heappop(waiting)
        try:
            heapq.heappush(waiting, (now + task.send(None), number, task))
        except StopIteration:
            print(f"  task {number} is done at minute {now}")


def cook(dish, minutes):
    print("start", dish)
    yield minutes
    print("serve", dish)


# Notice that the two take 20 minutes, not 25, with no threads. Tasks change places only at a yield.

run(cook("rice", 20), cook("eggs", 5))

# async def and await are the same machinery under other names. await is yield from, and at the bottom of
# every chain of awaits there is a plain yield. The scheduler needs no change.


class Sleep:
    def __init__(self, minutes):
        self.minutes = minutes

    def __await__(self):
        yield self.minutes


async def cook(dish, minutes, sleep):
    print("start", dish)
    await sleep(minutes)
    print("serve", dish)
    return dish


run(cook("rice", 20, Sleep), cook("eggs", 5, Sleep))

# asyncio is such a scheduler, with a real clock, results and cancellation.


async def dinner():
    return await asyncio.gather(cook("rice", 0.2, asyncio.sleep), cook("eggs", 0.05, asyncio.sleep))


print(asyncio.run(dinner()))

# Try: call time.sleep(1) inside cook. Why does the other dish wait too?
# With `pykont --virtual-time`, even an hour's sleep ends at once.
