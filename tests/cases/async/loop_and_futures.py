import asyncio


def attempt(action, *args):
    try:
        print(action(*args))
    except (Exception, asyncio.CancelledError) as error:
        print(repr(error))


async def fail():
    raise KeyError("lost")


attempt(asyncio.get_running_loop)
attempt(asyncio.get_event_loop)
attempt(asyncio.run, 1)
loop = asyncio.new_event_loop()
loop.set_exception_handler(lambda _, context: print(context["message"][:31], repr(context["exception"])))
future = loop.create_future()
print(future, loop)
attempt(future.result)
loop.call_later(0.01, future.set_result, 5)
print(loop.run_until_complete(future), future)
attempt(future.set_result, 6)
loop.call_soon(divmod, 1, 0)
loop.call_soon(attempt, loop.run_forever)
loop.call_soon(attempt, loop.close)
loop.call_soon(loop.stop)
loop.run_forever()
task = loop.create_task(fail(), name="doomed")
print(repr(task).split(" at ")[0])
loop.run_until_complete(asyncio.sleep(0))
print(repr(task).split(" at ")[0])
del task
loop.set_task_factory(asyncio.eager_task_factory)


async def eager():
    print(asyncio.create_task(asyncio.sleep(0, "later")).done(), asyncio.create_task(fail()).exception())
    await asyncio.sleep(0)


loop.run_until_complete(eager())
loop.close()
attempt(loop.call_soon, print)
