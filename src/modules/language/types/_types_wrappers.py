"""The parts of `types` that wrap something else."""

from typing import Any

__name__ = "types"


class DynamicClassAttribute(property):
    """A property that the class itself does not have, which leaves its name to the metaclass's `__getattr__`."""

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is None and not self.__isabstractmethod__:
            raise AttributeError
        return super().__get__(instance, ownerclass)


class _GeneratorWrapper:
    """Lets any generator be awaited."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, "gi_" + name[3:] if name.startswith("cr_") else name)

    def send(self, value: Any) -> Any:
        return self._generator.send(value)

    def throw(self, *details: Any) -> Any:
        return self._generator.throw(*details)

    def close(self) -> Any:
        return self._generator.close()

    def __next__(self) -> Any:
        return next(self._generator)

    def __iter__(self) -> Any:
        return self

    __await__ = __iter__


def awaitable_results(func: Any) -> Any:
    from collections.abc import Coroutine, Generator
    from functools import wraps

    @wraps(func)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        result = func(*args, **kwargs)
        needs_wrapping = isinstance(result, Generator) and not isinstance(result, Coroutine)
        return _GeneratorWrapper(result) if needs_wrapping else result

    return wrapped
