"""Tools for `async with`."""

from abc import ABC, _defines, abstractmethod  # type: ignore[attr-defined]
from contextlib import _came_back  # type: ignore[attr-defined]
from functools import wraps
from types import GenericAlias
from typing import Any, cast

__name__ = "contextlib"


class AbstractAsyncContextManager(ABC):
    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: object, exc_value: object, traceback: object) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _defines(candidate, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class AsyncContextDecorator:
    """A base that lets an asynchronous context manager decorate a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        async def inner(*args: Any, **kwds: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwds)

        return inner


class _AsyncGeneratorContextManager(AbstractAsyncContextManager, AsyncContextDecorator):
    def __init__(self, func: Any, args: Any, kwds: Any) -> None:
        self.gen = func(*args, **kwds)
        self._recipe = func, args, kwds
        self.__doc__ = getattr(func, "__doc__", None)

    def _recreate_cm(self) -> Any:
        return type(self)(*self._recipe)

    async def __aenter__(self) -> Any:
        del self._recipe
        try:
            return await anext(self.gen)
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, *details: object) -> bool:
        kind, error, traceback = cast(Any, details)
        if kind is not None and error is None:
            error = kind()
        try:
            await (anext(self.gen) if kind is None else self.gen.athrow(error))
        except BaseException as escaped:
            if _came_back(error, escaped):
                error.__traceback__ = traceback
                return False
            if isinstance(escaped, StopAsyncIteration):
                return kind is not None
            raise
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop" + ("" if kind is None else " after athrow()"))


def asynccontextmanager(func: Any) -> Any:
    """Turn an asynchronous generator function with one `yield` into a maker of context managers."""

    @wraps(func)
    def helper(*args: Any, **kwds: Any) -> Any:
        return _AsyncGeneratorContextManager(func, args, kwds)

    return helper


class aclosing(AbstractAsyncContextManager):
    """Await the object's `aclose` when the block ends."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: object) -> None:
        await self.thing.aclose()
