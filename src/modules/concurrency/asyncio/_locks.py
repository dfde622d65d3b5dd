"""Ways for tasks to take turns and to signal each other."""

from __future__ import annotations

from asyncio import CancelledError, get_running_loop
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Waitable:
    """Keeps a future for each waiting task, in order of arrival."""

    def __init__(self) -> None:
        self._waiters: deque[Any] = deque()

    def _enlist(self) -> Any:
        turn = get_running_loop().create_future()
        self._waiters.append(turn)
        return turn

    async def _wait(self, turn: Any) -> None:
        try:
            await turn
        finally:
            self._waiters.remove(turn)

    def _wake(self, count: int) -> int:
        """Wake up to `count` tasks, and return how many that was."""
        woken = 0
        for turn in self._waiters:
            if woken >= count:
                break
            if not turn.done():
                turn.set_result(True)
                woken += 1
        return woken

    def _is_contended(self) -> bool:
        return bool(self._waiters) and not all(turn.cancelled() for turn in self._waiters)

    def _describe(self) -> str:
        return "locked" if self.locked() else "unlocked"  # type: ignore[attr-defined]

    def __repr__(self) -> str:
        waiting = f", waiters:{len(self._waiters)}" if self._waiters else ""
        return f"{object.__repr__(self)[:-1]} [{self._describe()}{waiting}]>"


class _Acquirable(_Waitable):
    acquire: Any
    release: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *failure: object) -> None:
        self.release()


class Lock(_Acquirable):
    """Lets one task at a time through, in the order in which they asked."""

    _is_locked = False

    def locked(self) -> bool:
        return self._is_locked

    async def acquire(self) -> bool:
        if self._is_locked or self._is_contended():
            try:
                await self._wait(self._enlist())
            except CancelledError:
                self._offer()
                raise
        self._is_locked = True
        return True

    def release(self) -> None:
        if not self._is_locked:
            raise RuntimeError("Lock is not acquired.")
        self._is_locked = False
        self._offer()

    def _offer(self) -> None:
        # A first waiter that is done is about to run, and will then take the lock or offer it on.
        if not self._is_locked and self._waiters and not self._waiters[0].done():
            self._waiters[0].set_result(True)


class Event(_Waitable):
    """A flag that tasks can wait for."""

    _is_set = False

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        self._wake(len(self._waiters))

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._wait(self._enlist())
        return True

    def _describe(self) -> str:
        return "set" if self._is_set else "unset"


class Condition(_Acquirable):
    """A lock whose holder can give it up until another task says that something has changed."""

    def __init__(self, lock: Lock | None = None) -> None:
        super().__init__()
        self._lock = lock = Lock() if lock is None else lock
        self.locked, self.acquire, self.release = lock.locked, lock.acquire, lock.release

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        try:
            try:
                await self._wait(self._enlist())
            finally:
                await self._reacquire()
        except BaseException:
            # It may have used up a notification that it will not act on.
            self._wake(1)
            raise
        return True

    async def _reacquire(self) -> None:
        """Take the lock even if cancelled meanwhile, since the caller is going to release it."""
        try:
            await self.acquire()
        except CancelledError:
            await self._reacquire()
            raise

    async def wait_for(self, predicate: Any) -> Any:
        while not (answer := predicate()):
            await self.wait()
        return answer

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        self._wake(n)

    def notify_all(self) -> None:
        self.notify(len(self._waiters))


class Semaphore(_Acquirable):
    """Lets a limited number of tasks through at a time."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        super().__init__()
        self._value = value

    def locked(self) -> bool:
        return self._value == 0 or self._is_contended()

    async def acquire(self) -> bool:
        if not self.locked():
            self._value -= 1
            return True
        turn = self._enlist()
        try:
            await self._wait(turn)
        except CancelledError:
            if not turn.cancelled():
                self._value += 1
            raise
        finally:
            self._value -= self._wake(self._value)
        return True

    def release(self) -> None:
        self._value += 1 - self._wake(1)

    def _describe(self) -> str:
        return "locked" if self.locked() else f"unlocked, value:{self._value}"


class BoundedSemaphore(Semaphore):
    """A semaphore that refuses to be released more often than it was acquired."""

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._bound = value

    def release(self) -> None:
        if self._value >= self._bound:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class BrokenBarrierError(RuntimeError):
    """The barrier was reset or aborted during the wait."""

    __module__ = "asyncio.exceptions"


class Barrier(_Waitable):
    """Holds tasks back until a given number of them are waiting."""

    broken = False

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        super().__init__()
        self.parties = parties

    @property
    def n_waiting(self) -> int:
        return sum(not turn.done() for turn in self._waiters)

    async def wait(self) -> int:
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        index = self.n_waiting
        if index + 1 == self.parties:
            self._wake(index)
        else:
            await self._wait(self._enlist())
        return index

    async def reset(self) -> None:
        self.broken = False
        for turn in self._waiters:
            if not turn.done():
                turn.set_exception(BrokenBarrierError("Abort or reset of barrier"))

    async def abort(self) -> None:
        await self.reset()
        self.broken = True

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *failure: object) -> None:
        return None

    def _describe(self) -> str:
        return "broken" if self.broken else "filling"
