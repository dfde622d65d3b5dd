"""Tools for the `with` statement."""

from contextlib import _GeneratorContextManager
from functools import wraps as _wraps
from typing import Any as _Any


def contextmanager(func: _Any) -> _Any:
    """Turn a generator function with one `yield` into a maker of context managers."""

    @_wraps(func)
    def helper(*args: _Any, **kwds: _Any) -> _Any:
        return _GeneratorContextManager(func, args, kwds)

    return helper
