"""The abstract asynchronous generator."""

from abc import _defines, abstractmethod  # type: ignore[attr-defined]
from collections.abc import AsyncIterator
from typing import Any

__name__ = "collections.abc"


class AsyncGenerator(AsyncIterator):
    __slots__ = ()

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        error = typ if val is None else val
        raise error if tb is None else error.with_traceback(tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except GeneratorExit, StopAsyncIteration:
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        if cls is not AsyncGenerator:
            return NotImplemented
        return _defines(candidate, "__aiter__", "__anext__", "asend", "athrow", "aclose")
