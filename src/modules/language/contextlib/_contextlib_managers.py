"""The small context managers."""

import sys
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

__name__ = "contextlib"
_Manager: Any = AbstractContextManager


def decorate(manager: Any, func: Any) -> Any:
    @wraps(func)
    def inner(*args: Any, **kwds: Any) -> Any:
        with manager._recreate_cm():
            return func(*args, **kwds)

    return inner


class ContextDecorator:
    """A base that lets a context manager decorate a function."""

    __call__ = decorate

    def _recreate_cm(self) -> Any:
        return self


class closing(_Manager):
    """Call the object's `close` when the block ends."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: object) -> None:
        self.thing.close()


class nullcontext(_Manager):
    """Do nothing, in `with` or in `async with`."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: object) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: object) -> None:
        pass


class suppress(_Manager):
    """End the block quietly if it raises one of these exceptions."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: object) -> bool | None:
        if kind is None:
            return None
        if issubclass(kind, self._exceptions):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        unexpected = error.split(self._exceptions)[1]
        if unexpected is not None:
            raise unexpected
        return True


class _Redirection(_Manager):
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._displaced: list[Any] = []

    def __enter__(self) -> Any:
        self._displaced.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *details: object) -> None:
        setattr(sys, self._stream, self._displaced.pop())


class redirect_stdout(_Redirection):
    """Send what the block prints to another file."""

    _stream = "stdout"


class redirect_stderr(_Redirection):
    """Send the block's error output to another file."""

    _stream = "stderr"


class chdir(_Manager):
    """Run the block in another working directory."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._displaced: list[str] = []

    def __enter__(self) -> None:
        import os

        self._displaced.append(os.getcwd())
        os.chdir(self.path)

    def __exit__(self, *details: object) -> None:
        import os

        os.chdir(self._displaced.pop())
