"""Waiting for some of several futures, or for a limited time."""

from __future__ import annotations

import asyncio
from asyncio import CancelledError, ensure_future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Timeout:
    """Cancels the code inside `async with` at a deadline, and turns that into `TimeoutError`."""

    def __init__(self, when: float | None) -> None:
        self._when = when
        self._state = "created"
        self._alarm: Any = None

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._state in ("expiring", "expired")

    def reschedule(self, when: float | None) -> None:
        if self._state == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._state != "active":
            raise RuntimeError(f"Cannot change state of {self._state} Timeout")
        self._when = when
        self._disarm()
        if when is not None:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_at(when, self._expire) if when > loop.time() else loop.call_soon(self._expire)

    def _disarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def _expire(self) -> None:
        self._state = "expiring"
        self._task.cancel()

    async def __aenter__(self) -> Any:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task: Any = asyncio.current_task()
        if self._task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._earlier_requests = self._task.cancelling()
        self._state = "active"
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._disarm()
        self._state = "expired" if self.expired() else "finished"
        # If something else asked to cancel the task too, that cancellation goes on.
        if self.expired() and self._task.uncancel() <= self._earlier_requests and isinstance(error, CancelledError):
            raise TimeoutError from error

    def __repr__(self) -> str:
        deadline = f" when={self._when and round(self._when, 3)}" if self._state == "active" else ""
        return f"<Timeout [{self._state}]{deadline}>"


def timeout(delay: float | None) -> Timeout:
    """Limit an `async with` block to `delay` seconds."""
    now = asyncio.get_running_loop().time()
    return Timeout(None if delay is None else now + delay)


def timeout_at(when: float | None) -> Timeout:
    """Limit an `async with` block by a time on the loop's clock."""
    return Timeout(when)


_time_limit = timeout


async def wait_for(fut: Any, timeout: float | None) -> Any:
    """Await something, but cancel it and raise `TimeoutError` if it takes too long."""
    if timeout is None or timeout > 0:
        async with _time_limit(timeout):
            return await fut
    future = ensure_future(fut)
    if future.cancel():
        await wait([future])
        try:
            return future.result()
        except CancelledError as error:
            raise TimeoutError from error
    return future.result()


def _open(gate: Any) -> None:
    if not gate.done():
        gate.set_result(None)


def _require_several(awaitables: Any, wanted: str) -> None:
    if asyncio.isfuture(awaitables) or asyncio.iscoroutine(awaitables):
        raise TypeError(f"{wanted} of futures, not {type(awaitables).__name__}")


async def wait(fs: Iterable[Any], *, timeout: float | None = None, return_when: str = "ALL_COMPLETED") -> Any:
    """Wait for futures without cancelling any, and return the sets of done and pending ones."""
    _require_several(fs, "expect a list")
    futures = dict.fromkeys(fs)
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (asyncio.ALL_COMPLETED, asyncio.FIRST_COMPLETED, asyncio.FIRST_EXCEPTION):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(asyncio.iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    loop = asyncio.get_running_loop()
    gate, remaining = loop.create_future(), len(futures)

    def count(future: Any) -> None:
        nonlocal remaining
        remaining -= 1
        stops_on_failure = return_when == asyncio.FIRST_EXCEPTION and not future.cancelled()
        if not remaining or return_when == asyncio.FIRST_COMPLETED or (stops_on_failure and future.exception()):
            _open(gate)

    alarm = None if timeout is None else loop.call_later(timeout, _open, gate)
    for future in futures:
        future.add_done_callback(count)
    try:
        await gate
    finally:
        if alarm:
            alarm.cancel()
        for future in futures:
            future.remove_done_callback(count)
    done = {future for future in futures if future.done()}
    return done, futures.keys() - done


class _AsCompletedIterator:
    """With `for` it gives a coroutine for each next result; with `async for`, the futures themselves."""

    def __init__(self, awaitables: Iterable[Any], timeout: float | None) -> None:
        loop = asyncio.get_event_loop()
        self._finished: asyncio.Queue[Any] = asyncio.Queue()
        self._pending = {ensure_future(awaitable, loop=loop): None for awaitable in dict.fromkeys(awaitables)}
        self._unclaimed = len(self._pending)
        for future in self._pending:
            future.add_done_callback(self._arrive)
        self._alarm = loop.call_later(timeout, self._give_up) if self._pending and timeout is not None else None

    def _arrive(self, future: Any) -> None:
        if future in self._pending:
            del self._pending[future]
            self._finished.put_nowait(future)
            if self._alarm and not self._pending:
                self._alarm.cancel()

    def _give_up(self) -> None:
        while self._pending:
            self._pending.popitem()[0].remove_done_callback(self._arrive)
            self._finished.put_nowait(None)

    def _claim(self, end: type[Exception]) -> None:
        if not self._unclaimed:
            raise end
        self._unclaimed -= 1

    async def _wait_for_one(self, *, wants_result: bool) -> Any:
        future = await self._finished.get()
        if future is None:
            raise TimeoutError
        return future.result() if wants_result else future

    def __iter__(self) -> Any:
        return self

    __aiter__ = __iter__

    def __next__(self) -> Any:
        self._claim(StopIteration)
        return self._wait_for_one(wants_result=True)

    async def __anext__(self) -> Any:
        self._claim(StopAsyncIteration)
        return await self._wait_for_one(wants_result=False)


def as_completed(fs: Iterable[Any], *, timeout: float | None = None) -> _AsCompletedIterator:
    """Iterate over awaitables in the order in which they finish."""
    _require_several(fs, "expects an iterable")
    return _AsCompletedIterator(fs, timeout)


def shield(arg: Any) -> Any:
    """Return a future for an awaitable's result, which can be cancelled without cancelling the awaitable."""
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = inner.get_loop().create_future()

    def relay(_: Any) -> None:
        if inner.cancelled():
            outer.cancel()
        elif (error := inner.exception()) is None:
            if not outer.done():
                outer.set_result(inner.result())
        elif outer.done():
            message = f"{type(error).__name__} exception in shielded future"
            inner.get_loop().call_exception_handler({"message": message, "exception": error, "future": inner})
        else:
            outer.set_exception(error)

    inner.add_done_callback(relay)
    return outer
