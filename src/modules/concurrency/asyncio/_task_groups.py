"""Tasks that end together."""

from __future__ import annotations

from asyncio import CancelledError, current_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TaskGroup:
    """An `async with` block that waits for its tasks. If one fails, the others and the block are cancelled."""

    def __init__(self) -> None:
        self._owner: Any = None
        self._running: dict[Any, None] = {}
        self._errors: list[BaseException] = []
        self._emptied: Any = None
        self._is_leaving = self._is_aborting = self._has_cancelled_owner = False

    def __repr__(self) -> str:
        counts = [f" {name}={len(it)}" for name, it in (("tasks", self._running), ("errors", self._errors)) if it]
        state = " cancelling" if self._is_aborting else " entered" if self._owner else ""
        return f"<TaskGroup{''.join(counts)}{state}>"

    async def __aenter__(self) -> Any:
        if self._owner is not None:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._owner = current_task()
        if self._owner is None:
            raise RuntimeError(f"TaskGroup {self!r} cannot determine the parent task")
        return self

    def create_task(self, coro: Any, **options: Any) -> Any:
        """Start a task that the block will wait for."""
        if refusal := self._refusal():
            coro.close()
            raise RuntimeError(f"TaskGroup {self!r} {refusal}")
        task = self._owner.get_loop().create_task(coro, **options)
        self._running[task] = None
        task.add_done_callback(self._on_task_done)
        return task

    def _refusal(self) -> str | None:
        if self._owner is None:
            return "has not been entered"
        if self._is_leaving and not self._running:
            return "is finished"
        return "is shutting down" if self._is_aborting else None

    def _abort(self) -> None:
        if not self._is_aborting:
            self._is_aborting = True
            for task in self._running:
                task.cancel()

    def _on_task_done(self, task: Any) -> None:
        del self._running[task]
        if not self._running and self._emptied is not None and not self._emptied.done():
            self._emptied.set_result(None)
        if task.cancelled() or (error := task.exception()) is None:
            return
        self._errors.append(error)
        if not self._is_aborting:
            self._abort()
            self._has_cancelled_owner = self._owner.cancel()

    async def _drain(self) -> CancelledError | None:
        """Wait for every task. Return the cancellation, if one came from outside meanwhile."""
        cancellation = None
        while self._running:
            self._emptied = self._owner.get_loop().create_future()
            try:
                await self._emptied
            except CancelledError as error:
                if not self._is_aborting:
                    cancellation = error
                self._abort()
        return cancellation

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_leaving = True
        if error is not None:
            self._abort()
        cancellation = await self._drain()
        if isinstance(error, CancelledError):
            cancellation = error
        elif error is not None:
            self._errors.append(error)
        errors, self._errors = self._errors, []
        for failure in errors:
            if isinstance(failure, (SystemExit, KeyboardInterrupt)):
                raise failure
        if self._has_cancelled_owner and self._owner.uncancel() == 0:
            cancellation = None
        if errors:
            # The errors take the place of an outside cancellation, which must still arrive at the next `await`.
            if self._owner.cancelling():
                self._owner.uncancel()
                self._owner.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None
        if cancellation is not None:
            raise cancellation
