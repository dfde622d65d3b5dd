"""Decorators and functions that speak to type checkers, and do next to nothing when run."""

import sys
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]
_overloads: dict[tuple[str, str], list[Any]] = {}


def _mark(target: Any, name: str, value: Any = True) -> Any:
    try:
        setattr(target, name, value)
    except AttributeError, TypeError:
        pass
    return target


def final(f: Any) -> Any:
    return _mark(f, "__final__")


def override(method: Any, /) -> Any:
    return _mark(method, "__override__")


def no_type_check(arg: Any) -> Any:
    return _mark(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Any) -> Any:
    from functools import wraps

    return wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple[Any, ...] = (),
    **kwargs: Any,
) -> Any:
    settings = dict(locals())
    return lambda target: _mark(target, "__dataclass_transform__", settings)


def _only_an_overload(*args: Any, **kwds: Any) -> Any:
    raise NotImplementedError("You should not call an overloaded function.")


def overload(func: Any) -> Any:
    """Declare one signature of a function. The definition that runs comes after them."""
    _overloads.setdefault((func.__module__, func.__qualname__), []).append(func)
    return _only_an_overload


def get_overloads(func: Any) -> list[Any]:
    return list(_overloads.get((func.__module__, func.__qualname__), ()))


def clear_overloads() -> None:
    _overloads.clear()


def assert_type(val: Any, typ: Any, /) -> Any:
    return val


def assert_never(arg: Any, /) -> Any:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def reveal_type(obj: Any, /) -> Any:
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


class NewType:
    """A distinct name for a type. Calling it returns the argument."""

    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__, self.__name__, self.__supertype__ = name, name.rpartition(".")[2], tp
        self.__module__ = sys._getframe(1).f_globals.get("__name__", "__main__")

    def __call__(self, value: Any, /) -> Any:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __or__(self, other: Any) -> Any:
        return typing.Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return typing.Union[other, self]
