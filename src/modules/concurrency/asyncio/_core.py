"""Concurrency with coroutines, on an event loop."""

from __future__ import annotations

import asyncio as _asyncio
from asyncio import _pause, _QueueCore, _unfinished_tasks  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


async def sleep(delay: float, result: Any = None) -> Any:
    """Pause the current task for `delay` seconds, letting the others run."""
    await _pause(delay)
    return result


class Queue(_QueueCore):  # type: ignore[misc]
    """A queue whose `put` waits for room and whose `get` waits for an item."""

    __module__ = "asyncio.queues"

    async def put(self, item: Any) -> None:
        while (turn := self._wait_for_room()) is not None:
            try:
                await turn
            except BaseException:
                self._stop_putting(turn)
                raise
        self.put_nowait(item)

    async def get(self) -> Any:
        while (turn := self._wait_for_item()) is not None:
            try:
                await turn
            except BaseException:
                self._stop_getting(turn)
                raise
        return self.get_nowait()

    async def join(self) -> None:
        """Wait until `task_done` has been called for every item."""
        if (finished := self._wait_for_work()) is not None:
            await finished


class LifoQueue(Queue):
    """A queue that gives the newest item first."""

    __module__ = "asyncio.queues"

    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    """A queue that gives the smallest item first."""

    __module__ = "asyncio.queues"

    def _init(self, maxsize: int) -> None:
        import heapq

        self._queue: list[Any] = []
        self._heapq = heapq

    def _put(self, item: Any) -> None:
        self._heapq.heappush(self._queue, item)

    def _get(self) -> Any:
        return self._heapq.heappop(self._queue)


class Runner:
    """Runs coroutines one after another on one loop, and cleans up when it is closed."""

    __module__ = "asyncio.runners"

    def __init__(self, *, debug: bool | None = None, loop_factory: Any = None) -> None:
        self._debug, self._factory = debug, loop_factory
        self._loop: Any = None

    def get_loop(self) -> Any:
        if self._loop is None:
            from contextvars import copy_context

            self._loop = (self._factory or _asyncio.new_event_loop)()
            self._context = copy_context()
            if self._factory is None:
                _asyncio.set_event_loop(self._loop)
            if self._debug is not None:
                self._loop.set_debug(self._debug)
        elif self._loop.is_closed():
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Any, *, context: Any = None) -> Any:
        if _asyncio._get_running_loop():
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        loop = self.get_loop()
        if not _asyncio.iscoroutine(coro):
            if not hasattr(type(coro), "__await__"):
                raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
            coro = _wrap_awaitable(coro)
        task = loop._main_task = loop.create_task(coro, context=self._context if context is None else context)
        try:
            return loop.run_until_complete(task)
        except _asyncio.CancelledError:
            # The loop forgets its main task when Ctrl-C makes it cancel that.
            if loop._main_task is None and task.uncancel() == 0:
                raise KeyboardInterrupt from None
            raise
        finally:
            loop._main_task = None

    def close(self) -> None:
        loop = self._loop
        if loop is None or loop.is_closed():
            return
        try:
            _cancel_leftovers(loop)
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
        finally:
            if self._factory is None:
                _asyncio.set_event_loop(None)
            loop.close()

    def __enter__(self) -> Any:
        self.get_loop()
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


def run(main: Any, *, debug: bool | None = None, loop_factory: Any = None) -> Any:
    """Run a coroutine on a new loop, and return its result."""
    if _asyncio._get_running_loop():
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)


_run_at_prompt = Runner().run


def create_eager_task_factory(custom_task_constructor: Any) -> Any:
    """Return a task factory whose tasks run their first step at once."""

    def factory(loop: Any, coro: Any, *, eager_start: bool = True, **options: Any) -> Any:
        return custom_task_constructor(coro, loop=loop, eager_start=eager_start, **options)

    return factory


eager_task_factory = create_eager_task_factory(_asyncio.Task)


def _cancel_leftovers(loop: Any) -> None:
    tasks = _unfinished_tasks(loop)
    if not tasks:
        return
    for task in tasks:
        task.cancel()
    loop.run_until_complete(_asyncio.gather(*tasks, return_exceptions=True))
    for task in tasks:
        if not task.cancelled() and (error := task.exception()) is not None:
            message = "unhandled exception during asyncio.run() shutdown"
            loop.call_exception_handler({"message": message, "exception": error, "task": task})


async def _close_generators(loop: Any, generators: Any) -> None:
    outcomes = await _asyncio.gather(*[generator.aclose() for generator in generators], return_exceptions=True)
    for generator, outcome in zip(generators, outcomes, strict=True):
        if isinstance(outcome, Exception):
            message = f"an error occurred during closing of asynchronous generator {generator!r}"
            loop.call_exception_handler({"message": message, "exception": outcome, "asyncgen": generator})


async def _wrap_awaitable(awaitable: Any) -> Any:
    return await awaitable


def _print_stack(task: Any, limit: int | None, file: Any) -> None:
    import traceback

    frames = task.get_stack(limit=limit)
    error = task.exception() if task.done() and not task.cancelled() else None
    title = f"{'Traceback' if error else 'Stack'} for {task!r} (most recent call last):"
    lines = [line for frame in frames for line in traceback.format_stack(frame, 1)]
    lines += traceback.format_exception_only(error) if error else []
    print(title if frames else f"No stack for {task!r}", "".join(lines), sep="\n", end="", file=file)


del TYPE_CHECKING, annotations
