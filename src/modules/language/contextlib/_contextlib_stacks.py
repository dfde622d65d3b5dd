"""Stacks of exit actions, which behave as nested `with` statements do."""

import sys
from contextlib import AbstractContextManager
from types import MethodType
from typing import Any

__name__ = "contextlib"


class _Unwinding:
    """The exception in flight while a stack's actions run. Each action runs in a `with` of this."""

    def __init__(self, details: tuple[Any, ...]) -> None:
        self.details = details
        self.original = details[1]
        self.handled = sys.exception()
        self.is_replaced = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if error is not None:
            self._chain(error)
            self.details, self.is_replaced = (kind, error, traceback), True
        return True

    def _chain(self, error: BaseException) -> None:
        """Make the error's history lead to the exception in flight, not to the one that began the unwinding."""
        previous = self.details[1]
        while error.__context__ is not None and error.__context__ is not previous:
            if error.__context__ is self.handled:
                error.__context__ = previous
                return
            error = error.__context__

    def note(self, suppresses: object) -> None:
        if suppresses:
            self.details, self.is_replaced = (None, None, None), False


class _Stack:
    def __init__(self) -> None:
        self._exit_callbacks: list[tuple[bool, Any]] = []

    def _methods(self, manager: Any, enter: str, exit: str, kind: str) -> tuple[Any, Any]:
        cls = type(manager)
        if not (hasattr(cls, enter) and hasattr(cls, exit)):
            name = f"{cls.__module__}.{cls.__qualname__}"
            raise TypeError(f"'{name}' object does not support the {kind}context manager protocol")
        return MethodType(getattr(cls, enter), manager), MethodType(getattr(cls, exit), manager)

    def _push(self, action: Any, method: str) -> Any:
        function = getattr(type(action), method, None)
        self._exit_callbacks.append((method == "__exit__", MethodType(function, action) if function else action))
        return action

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager now, and leave it when the stack unwinds."""
        enter, exit = self._methods(cm, "__enter__", "__exit__", "")
        result = enter()
        self._exit_callbacks.append((True, exit))
        return result

    def push(self, exit: Any) -> Any:
        """Add a context manager's `__exit__`, or a function that takes the same arguments."""
        return self._push(exit, "__exit__")

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call to make when the stack unwinds."""

        def action(*details: object) -> None:
            callback(*args, **kwds)

        action.__wrapped__ = callback  # type: ignore[attr-defined]
        self.push(action)
        return callback

    def pop_all(self) -> Any:
        """Move the actions to a new stack without running them."""
        heir = type(self)()
        heir._exit_callbacks, self._exit_callbacks = self._exit_callbacks, []
        return heir

    def _conclude(self, unwinding: _Unwinding) -> bool:
        error = unwinding.details[1]
        if not unwinding.is_replaced:
            return unwinding.original is not None and error is None
        context = error.__context__
        try:
            raise error
        finally:
            # Raising it has just made the exception being handled its context.
            error.__context__ = context


class ExitStack(_Stack, AbstractContextManager):
    """Collects exit actions, and runs them last first when its block ends."""

    def __exit__(self, *details: object) -> bool:
        unwinding = _Unwinding(details)
        while self._exit_callbacks:
            with unwinding:
                unwinding.note(self._exit_callbacks.pop()[1](*unwinding.details))
        return self._conclude(unwinding)

    def close(self) -> None:
        """Unwind now."""
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    """An `ExitStack` for `async with`, which takes asynchronous actions too."""

    async def enter_async_context(self, cm: Any) -> Any:
        enter, exit = self._methods(cm, "__aenter__", "__aexit__", "asynchronous ")
        result = await enter()
        self._exit_callbacks.append((False, exit))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        return self._push(exit, "__aexit__")

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        async def action(*details: object) -> None:
            await callback(*args, **kwds)

        action.__wrapped__ = callback  # type: ignore[attr-defined]
        self.push_async_exit(action)
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *details: object) -> bool:
        unwinding = _Unwinding(details)
        while self._exit_callbacks:
            is_plain, action = self._exit_callbacks.pop()
            with unwinding:
                outcome = action(*unwinding.details)
                unwinding.note(outcome if is_plain else await outcome)
        return self._conclude(unwinding)

    async def aclose(self) -> None:
        """Unwind now."""
        await self.__aexit__(None, None, None)
