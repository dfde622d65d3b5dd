"""warnings.deprecated"""

import functools
import inspect
import warnings
from typing import Any


class deprecated:
    """Mark a function or class, so that using it gives a warning."""

    __module__ = "warnings"

    def __init__(
        self, message: str, /, *, category: type[Warning] | None = DeprecationWarning, stacklevel: int = 1
    ) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, target: Any, /) -> Any:
        target.__deprecated__ = self.message
        if self.category is None:
            return target
        return self._mark_class(target) if isinstance(target, type) else self._mark_function(target)

    def _warn(self) -> None:
        warnings.warn(self.message, self.category, stacklevel=self.stacklevel + 2)

    def _mark_function(self, function: Any) -> Any:
        @functools.wraps(function)
        def warn_and_call(*args: Any, **kwargs: Any) -> Any:
            self._warn()
            return function(*args, **kwargs)

        return inspect.markcoroutinefunction(warn_and_call) if inspect.iscoroutinefunction(function) else warn_and_call

    def _mark_class(self, marked: Any) -> Any:
        create, on_subclass = marked.__new__, vars(marked).get("__init_subclass__")

        def warn_and_create(cls: type, /, *args: Any, **kwargs: Any) -> Any:
            if cls is marked:
                self._warn()
            return create(cls) if create is object.__new__ else create(cls, *args, **kwargs)

        def warn_and_subclass(cls: Any, /, **kwargs: Any) -> None:
            self._warn()
            (on_subclass.__get__(None, cls) if on_subclass else super(marked, cls).__init_subclass__)(**kwargs)

        marked.__new__, marked.__init_subclass__ = staticmethod(warn_and_create), classmethod(warn_and_subclass)
        return marked
